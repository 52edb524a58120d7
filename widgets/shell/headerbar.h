#pragma once

#include "widgets/common/surface.h"

class QBoxLayout;
class QComboBox;

namespace sw {

class Document;
class ElidedLabel;
class TargetBox;

/// What the checkpoint is, its target and engine, and Export.
class HeaderBar : public Surface {
    Q_OBJECT

public:
    explicit HeaderBar(Document& document);

    /// Null unless this is a drafter that gets a config.
    TargetBox* targetBox() const { return m_target; }

private:
    void addChoosers(QBoxLayout& row);
    void refresh();

    Document& m_document;
    ElidedLabel* m_title;
    TargetBox* m_target = nullptr;
    QWidget* m_openTarget = nullptr;
    QComboBox* m_engine = nullptr;
};

} // namespace sw
