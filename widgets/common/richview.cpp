#include "widgets/common/richview.h"

#include "widgets/common/words.h"

#include <QAbstractTextDocumentLayout>
#include <QEvent>
#include <QScrollBar>
#include <QtMath>

namespace sw {

RichView::RichView(std::function<QString(RichView&)> compose, QWidget* parent)
    : QTextBrowser(parent), m_compose(std::move(compose))
{
    setOpenLinks(false);
    setFrameShape(NoFrame);
    // Queued, because an action usually replaces the text that is handling the click.
    connect(
        this, &QTextBrowser::anchorClicked, this,
        [this](const QUrl& url) {
            if (const std::size_t index = url.path().toUInt(); index < m_actions.size()) {
                const std::function<void()> action = m_actions[index];
                action();
            }
        },
        Qt::QueuedConnection);
}

void RichView::refresh()
{
    m_actions.clear();
    const QString html = m_compose(*this);
    if (std::exchange(m_html, html) == html)
        return;
    const int position = verticalScrollBar()->value();
    setHtml(html);
    verticalScrollBar()->setValue(position);
}

void RichView::blendIn(int mostHeight)
{
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAutoFillBackground(false);
    document()->setDocumentMargin(0);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            [this, mostHeight](const QSizeF& size) {
                setFixedHeight(std::min(qCeil(size.height()), mostHeight));
                if (size.height() > mostHeight && isVisible())
                    setVerticalScrollBarPolicy(Qt::ScrollBarAsNeeded);
            });
}

QString RichView::link(const QString& label, std::function<void()> action)
{
    m_actions.push_back(std::move(action));
    return u"<a href=\"action:%1\" style=\"color:%2; text-decoration:none\">%3</a>"_s.arg(
        QString::number(m_actions.size() - 1), colours().accent().name(), escaped(label));
}

QString RichView::coloured(const QString& html, const QColor& colour)
{
    return u"<span style=\"color:%1\">%2</span>"_s.arg(colour.name(), html);
}

QString RichView::paragraph(const QString& html)
{
    return html.isEmpty() ? html
                          : u"<p style=\"margin-top:0; margin-bottom:4px; line-height:115%\">"_s + html + u"</p>"_s;
}

QString RichView::section(const QString& title, const QString& html) const
{
    return html.isEmpty() ? html
                          : u"<p style=\"margin-top:12px; margin-bottom:3px\"><b>%1</b></p>"_s.arg(
                                coloured(escaped(title), colours().muted())) +
                                paragraph(html);
}

QVariant RichView::loadResource(int /*type*/, const QUrl& /*name*/)
{
    return {};
}

void RichView::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && !m_html.isEmpty())
        refresh();
}

} // namespace sw
