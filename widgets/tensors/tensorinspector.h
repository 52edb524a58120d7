#pragma once

#include "widgets/common/surface.h"

#include <QString>

class QPushButton;

namespace sw {

class BarChart;
class Document;
class RichView;
class TensorValues;
class ToneLabel;

/// The selected tensor: its role, its shape in config terms, where its bytes are, and its values in brief.
class TensorInspector : public ScrollingPage {
    Q_OBJECT

public:
    TensorInspector(Document& document, TensorValues& values);

private:
    QString compose() const;
    void refresh();
    void inspect(bool atExtreme);

    Document& m_document;
    TensorValues& m_values;
    RichView* m_details;
    QWidget* m_figures;
    ToneLabel* m_statistics;
    QPushButton* m_read;
    QWidget* m_pictures;
    BarChart* m_histogram;
};

} // namespace sw
