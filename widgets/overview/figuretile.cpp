#include "widgets/overview/figuretile.h"

#include "widgets/common/labels.h"
#include "widgets/common/words.h"

#include <QBoxLayout>
#include <QPainter>

namespace sw {

namespace {

constexpr int kTileGap = 8;

} // namespace

FigureTile::FigureTile(QWidget* parent)
    : QWidget(parent), m_label(makeHint()), m_value(new ToneLabel), m_origin(makeHint())
{
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * 1.5);
    large.setBold(true);
    m_value->setFont(large);
    m_value->setMinimumWidth(m_value->fontMetrics().horizontalAdvance(u"888 MiB"_s));
    m_value->setObjectName("value");
    m_value->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_origin->setObjectName("origin");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 8, 12 + kTileGap, 8 + kTileGap);
    layout->setSpacing(0);
    for (ToneLabel* label : {m_label, m_value, m_origin}) {
        label->setWordWrap(false);
        layout->addWidget(label);
    }
}

void FigureTile::setFigure(const LabelledFigure& labelled)
{
    const Figure& figure = *labelled.figure;
    setObjectName(labelled.key);
    m_label->setText(translated(labelled.label));
    m_value->setText(QString::fromStdString(labelled.value));
    m_origin->setText(labelled.key == "total_bytes" && figure.value
                          ? translated(say("estimate"))
                          : translated(originInfo(figure.basis.origin).label));
    m_origin->setTone([origin = figure.basis.origin](const Colours& colours) { return colours.origin(origin); });
    const Text exact = figure.value ? say("%1.", formatExact(*figure.value)) : Text();
    setToolTip(plainTooltip(translated(sentences({exact, labelled.remark()}))));
}

void FigureTile::paintEvent(QPaintEvent* /*event*/)
{
    const Colours colours(palette());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours.tint(colours.muted(), 0.08));
    painter.drawRoundedRect(rect().adjusted(0, 0, -kTileGap, -kTileGap), 5, 5);
}

} // namespace sw
