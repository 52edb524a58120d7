#pragma once

#include "core/evidence/probe.h"
#include "widgets/common/surface.h"
#include "widgets/common/taskrunner.h"

class QLineEdit;
class QPushButton;

namespace sw {

class Document;
class RichView;

/// Reads every value of the open checkpoint, and says what was checked. The findings join the document's.
class VerifyPanel : public Surface {
    Q_OBJECT

public:
    explicit VerifyPanel(Document& document);

    /// If the bytes must cross a network, the first call only says so.
    void start();
    /// What was checked, as plain text.
    QStringList reportLines() const;

private:
    void finish(const ProbeReport& report);
    void setStatus(const QString& status);
    QString compose();
    QStringList hashLines() const;

    Document& m_document;
    TaskRunner m_runner;
    QString m_status;
    bool m_hasWarned = false;
    std::optional<ProbeReport> m_result;
    QLineEdit* m_hash;
    RichView* m_report;
    QPushButton* m_start;
    QPushButton* m_stop;
};

} // namespace sw
