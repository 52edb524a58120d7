#pragma once

#include "widgets/common/theme.h"

#include <QTextBrowser>

namespace sw {

/// Wrapped, selectable text with links that run actions. It opens no address and loads nothing.
class RichView : public QTextBrowser {
    Q_OBJECT

public:
    /// `compose` gives the HTML, escaping whatever comes from a file. It runs on `refresh` and when the theme changes.
    RichView(std::function<QString(RichView&)> compose, QWidget* parent = nullptr);

    void refresh();
    /// Makes it as tall as its text and takes its background away, for use as a part of a page.
    /// Past `mostHeight` it scrolls.
    void blendIn(int mostHeight = QWIDGETSIZE_MAX);

    // For use while composing.
    QString link(const QString& label, std::function<void()> action);
    Colours colours() const { return Colours(palette()); }
    static QString coloured(const QString& html, const QColor& colour);
    static QString paragraph(const QString& html);
    /// A small heading and its paragraph; nothing if `html` is empty.
    QString section(const QString& title, const QString& html) const;

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void changeEvent(QEvent* event) override;

private:
    std::function<QString(RichView&)> m_compose;
    std::vector<std::function<void()>> m_actions;
    QString m_html;
};

} // namespace sw
