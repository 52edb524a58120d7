#pragma once

#include "widgets/common/richview.h"

namespace sw {

class Document;

/// Every finding, each with a way to its subject and, where there is one, its fix.
class FindingsView : public RichView {
    Q_OBJECT

public:
    explicit FindingsView(Document& document, QWidget* parent = nullptr);

    /// "Findings (errors: 1, warnings: 0, notes: 2)"
    QString heading() const;

signals:
    void openRequested(const QString& path);
    /// Of the index, or else of the names' prefix.
    void repairRequested(bool ofIndex);

private:
    QString compose();
    QString composeVerdict() const;
    QString composeFinding(const Finding& finding);

    Document& m_document;
};

} // namespace sw
