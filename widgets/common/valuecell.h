#pragma once

#include "widgets/common/theme.h"

#include <QString>
#include <QWidget>

namespace sw {

/// A value in the fixed font, wrapped to its column, with a chip for its origin.
class ValueCell : public QWidget {
    Q_OBJECT
    Q_PROPERTY(QString text READ text)

public:
    ValueCell();

    /// Without an alert the value has the colour of ordinary text.
    void setValue(const QString& value, std::optional<Alert> alert = {});
    /// Without an origin there is no chip. A value that matters little gets a quiet one.
    void setOrigin(std::optional<Origin> origin, bool matters = true);
    QString text() const { return (m_value + u' ' + m_chip).trimmed(); }

    static int widthFor(qsizetype letters);
    QSize sizeHint() const override;
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int chipWidth() const;
    QStringList linesAt(int width) const;
    void relayOut();

    QString m_value;
    std::optional<Alert> m_valueAlert;
    QString m_chip;
    Alert m_chipAlert = Alert::None;
    QString m_meaning;
};

} // namespace sw
