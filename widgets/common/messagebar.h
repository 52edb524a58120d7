#pragma once

#include "core/base/finding.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QPushButton;

namespace sw {

/// A message in line with a page, or over it. A success fades; anything else stays until it is closed.
class MessageBar : public QWidget {
    Q_OBJECT

public:
    explicit MessageBar(QWidget* parent = nullptr);

    void showFinding(const Finding& finding);
    void showSuccess(const QString& text);
    /// A message with a button. Without a severity it is a success, which fades later than others.
    void showOffer(const QString& text, const QString& buttonText, std::function<void()> action,
                   std::optional<Severity> severity = Severity::Warning);
    QString text() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void present(const QString& text, std::optional<Severity> severity);

    QLabel* m_label;
    QPushButton* m_offer;
    QPushButton* m_close;
    std::function<void()> m_action;
    /// Nothing for a success.
    std::optional<Severity> m_severity;
    QTimer m_fade;
};

} // namespace sw
