#include "widgets/overview/sharetable.h"

#include "core/inference/overview/legend.h"
#include "widgets/common/labels.h"
#include "widgets/common/words.h"

#include <QGridLayout>
#include <QPainter>

namespace sw {

namespace {

class ShareBar : public QWidget {
public:
    ShareBar(double fraction, ToneLabel::Tone tone) : m_fraction(fraction), m_tone(std::move(tone)) {}

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Colours colours(palette());
        QRectF bar(0, std::round(height() * 0.25), width(), std::round(height() * 0.55));
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colours.tint(colours.muted(), 0.1));
        painter.drawRoundedRect(bar, 2, 2);
        bar.setWidth(std::max(1.0, width() * m_fraction));
        painter.setBrush(colours.tint(m_tone(colours), 0.85));
        painter.drawRoundedRect(bar, 2, 2);
    }

private:
    double m_fraction;
    ToneLabel::Tone m_tone;
};

} // namespace

ShareTable::ShareTable(const Census& census, QWidget* parent) : QWidget(parent)
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(charactersWide(*this, 2));
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(1, 1);
    int row = 0;
    const auto addHeading = [&](const QString& text) {
        QLabel* heading = makeHeading(text, 1.15);
        heading->setContentsMargins(0, pageMargin(), 0, 2);
        grid->addWidget(heading, row++, 0, 1, -1);
    };
    const auto addRow = [&](const QString& name, const Share& share, const ToneLabel::Tone& tone) {
        const std::uint64_t total = std::max<std::uint64_t>(census.total.parameters, 1);
        grid->addWidget(new ToneLabel(name), row, 0);
        grid->addWidget(new ShareBar(static_cast<double>(share.parameters) / static_cast<double>(total), tone), row, 1);
        int column = 2;
        for (const std::string& number :
             {formatShare(share.parameters, total), formatCount(share.parameters), formatBytes(share.bytes)}) {
            auto* label = new ToneLabel(QString::fromStdString(number));
            label->setToolTip(tr("%L1 parameters in %L2 bytes").arg(share.parameters).arg(share.bytes));
            grid->addWidget(label, row, column++, Qt::AlignRight);
        }
        ++row;
    };
    addHeading(tr("Parameters by role"));
    for (const auto& [role, share] : census.roles)
        addRow(translated(roleLabel(role)), share, [own = role](const Colours& colours) { return colours.role(own); });
    addHeading(tr("Parameters by dtype"));
    for (const auto& [dtype, share] : census.dtypes)
        addRow(shown(dtypeName(dtype)), share, &Colours::muted);
    const auto holdsScales = [](const auto& entry) {
        return bytesCovering(entry.first, entry.second.parameters) < entry.second.bytes;
    };
    if (std::ranges::any_of(census.dtypes, holdsScales))
        grid->addWidget(makeHint(tr("Scales and other quantisation data take bytes, but count as no parameters.")), row,
                        0, 1, -1);
}

} // namespace sw
