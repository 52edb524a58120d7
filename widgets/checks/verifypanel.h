#pragma once

#include "core/evidence/probe.h"
#include "widgets/common/taskrunner.h"

#include <QDialog>

class QLineEdit;
class QPushButton;

namespace sw {

class Document;
class RichView;

/// Reads every value of the open checkpoint, and says what was checked. The findings join the document's.
class VerifyDialog : public QDialog {
    Q_OBJECT

public:
    /// It starts at once, unless the bytes must cross a network.
    VerifyDialog(Document& document, QWidget* parent);

private:
    enum class Consent { Ask, Given };

    void start(Consent consent);
    void finish(const ProbeReport& report);
    void setStatus(const QString& status);
    QString compose();

    Document& m_document;
    TaskRunner m_runner;
    QString m_status;
    std::optional<ProbeReport> m_result;
    QLineEdit* m_hash;
    RichView* m_report;
    QPushButton* m_start;
    QPushButton* m_stop;
};

} // namespace sw
