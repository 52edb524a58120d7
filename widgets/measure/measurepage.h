#pragma once

#include <QStackedWidget>
#include <QString>

class QLabel;
class QPushButton;

namespace sw {

class Document;
class Measurements;
struct PathPicker;
class ResultsView;
class RichView;

/// Records the target, measures the drafter on the recording, and searches for its settings.
class MeasurePage : public QStackedWidget {
    Q_OBJECT

public:
    MeasurePage(Document& document, Measurements& measurements, const PathPicker& picker);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeStart();
    QWidget* makeWork();
    void askToRecord();
    void askForRecording();
    void refresh();
    QString composeStatus(RichView& view);

    Document& m_document;
    Measurements& m_measurements;
    const PathPicker& m_picker;
    QLabel* m_recording = nullptr;
    QWidgetList m_whileIdle;
    QPushButton* m_search = nullptr;
    RichView* m_status = nullptr;
    ResultsView* m_results = nullptr;
};

} // namespace sw
