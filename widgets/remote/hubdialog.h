#pragma once

#include <QDialog>

class QLineEdit;
class QPushButton;

namespace sw {

class ToneLabel;

/// Asks for a model on the Hugging Face Hub. It does not use the network.
class HubDialog : public QDialog {
    Q_OBJECT

public:
    HubDialog(const QString& title, QWidget* parent);

signals:
    /// The path starts with `hf://`.
    void chosen(const QString& path);

private:
    void interpret();

    QLineEdit* m_address;
    ToneLabel* m_meaning;
    QPushButton* m_open;
    QString m_path;
};

} // namespace sw
