#pragma once

#include "widgets/common/surface.h"
#include "widgets/common/taskrunner.h"

#include <QString>

class QComboBox;
class QLayout;
class QLineEdit;
class QPushButton;

namespace sw {

class Document;
class MessageBar;
struct PathPicker;
class RichView;
class Segments;

/// The command that serves the drafter, ready to paste.
class LaunchPage : public ScrollingPage {
    Q_OBJECT

public:
    LaunchPage(Document& document, const PathPicker& picker);

    QWidget* firstFocus() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeOptions();
    QLayout* makeButtons();
    const Engine& engine() const;
    void chooseEngine();
    void changeOptions();
    void refresh();
    void listGpuCounts();
    QString composeWarnings(RichView& view);
    QString composeNotes(RichView& view) const;
    void saveScript(const QString& path, Replace replace);

    Document& m_document;
    const PathPicker& m_picker;
    Segments* m_engines = nullptr;
    QComboBox* m_gpus;
    QLineEdit* m_drafterPath;
    QLineEdit* m_targetPath;
    RichView* m_warnings;
    RichView* m_command;
    RichView* m_notes;
    QPushButton* m_copy;
    QPushButton* m_save;
    MessageBar* m_messages;
    Result<LaunchPlan> m_plan;
    TaskRunner m_runner;
};

} // namespace sw
