#pragma once

#include "widgets/document/measurements.h"

#include <QDialog>

class QCheckBox;
class QLineEdit;

namespace sw {

class Document;
struct PathPicker;

/// Asks what to record, and where.
class RecordDialog : public QDialog {
    Q_OBJECT

public:
    /// What `last` leaves empty is suggested from the document.
    RecordDialog(const Document& document, const PathPicker& picker, const RecordOrder& last, QWidget* parent);

    RecordOrder order() const;

private:
    QLineEdit* m_target;
    QLineEdit* m_destination;
    QLineEdit* m_python;
    QLineEdit* m_prompts;
    QCheckBox* m_long;
    QCheckBox* m_trust;
};

} // namespace sw
