#include "widgets/shell/pagebar.h"

#include "widgets/common/buttons.h"
#include "widgets/common/labels.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QPainter>

namespace sw {

namespace {

class PageButton final : public QAbstractButton {
public:
    PageButton(Page page, const Document& document) : m_page(page), m_document(document)
    {
        setObjectName(u"page%1"_s.arg(static_cast<int>(page)));
        setText(PageBar::titleOf(page));
        setToolTip(QKeySequence(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + static_cast<int>(page)))
                       .toString(QKeySequence::NativeText));
        setCheckable(true);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        connect(&document, &Document::changed, this, qOverload<>(&QWidget::update));
    }

    QSize sizeHint() const override
    {
        return {std::max(QFontMetrics(scaledFont(1, true)).horizontalAdvance(text()), charactersWide(*this, 9)) +
                    pageMargin() * 11 / 4,
                pageMargin() * 9 / 4};
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Colours colours(palette());
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colours.tint(isChecked() ? colours.accent() : colours.muted(), isChecked() ? 0.18 : 0.14));
        if (isChecked() || underMouse())
            painter.drawRoundedRect(rect(), 5, 5);
        const QRect icon(pageMargin() / 2, 0, pageMargin() + 1, height());
        const Findings& findings = m_document.resolution().findings;
        const Alert alert =
            m_page == Page::Checks && !findings.empty() ? alertOf(findings.front().severity) : Alert::None;
        // The pages' glyphs come first, in the same order.
        drawGlyph(painter, icon, alert == Alert::None ? static_cast<Glyph>(m_page) : glyphOf(alert),
                  alert == Alert::None && isChecked() ? colours.accent() : colours.ink(alert));
        painter.setFont(scaledFont(1, isChecked()));
        painter.setPen(isChecked() ? colours.accent() : palette().color(QPalette::Text));
        painter.drawText(rect().adjusted(icon.right() + pageMargin() / 2, 0, 0, 0), Qt::AlignVCenter, text());
        drawFocusRing(painter, *this);
    }

private:
    Page m_page;
    const Document& m_document;
};

} // namespace

PageBar::PageBar(const Document& document) : Surface(Qt::RightEdge, QPalette::AlternateBase)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(5, 6, 5, 6);
    layout->setSpacing(2);
    for (int index = 0; index < kPageCount; ++index) {
        if (!applies(static_cast<Page>(index), document))
            continue;
        auto* button = new PageButton(static_cast<Page>(index), document);
        m_buttons.addButton(button, index);
        layout->addWidget(button);
    }
    layout->addStretch();
    connect(&m_buttons, &QButtonGroup::idToggled, this, [this](int index, bool isOn) {
        if (isOn)
            emit chosen(static_cast<Page>(index));
    });
}

QString PageBar::titleOf(Page page)
{
    return std::array{tr("Config"), tr("Tensors"), tr("Overview"), tr("Measure"),
                      tr("Checks"), tr("Compare"), tr("Launch")}[static_cast<std::size_t>(page)];
}

bool PageBar::applies(Page page, const Document& document)
{
    const bool hasFields = !document.resolution().fields.empty();
    if (page == Page::Measure || page == Page::Launch)
        return hasFields && document.analysis().identity().isDrafter;
    return hasFields || page != Page::Config;
}

void PageBar::setCurrent(Page page)
{
    const QSignalBlocker quiet(m_buttons);
    m_buttons.button(static_cast<int>(page))->setChecked(true);
}

} // namespace sw
