#pragma once

#include <QAbstractButton>
#include <QString>

namespace sw {

/// The title of a group of rows. It is checked while the group is open.
class GroupHeader : public QAbstractButton {
public:
    explicit GroupHeader(const QString& title);

    /// Follows the title, in a quieter colour.
    void setSummary(const QString& summary);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_summary;
};

} // namespace sw
