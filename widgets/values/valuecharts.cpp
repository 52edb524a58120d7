#include "widgets/values/valuecharts.h"

#include "widgets/common/barchart.h"
#include "widgets/common/words.h"

#include <cmath>

namespace sw {

void showHistogram(BarChart& chart, const Histogram& histogram)
{
    const std::size_t bins = histogram.counts.size();
    const auto edge = [&](std::size_t bin) { return shown(formatNumber(histogram.edge(bin))); };
    std::vector<BarChart::Bar> bars;
    std::uint64_t most = 0;
    for (std::size_t bin = 0; bin < bins; ++bin) {
        const std::uint64_t count = histogram.counts[bin];
        most = std::max(most, count);
        bars.push_back({std::log1p(static_cast<double>(count)),
                        {},
                        BarChart::tr("From %1 to %2: %L3").arg(edge(bin), edge(bin + 1)).arg(count)});
    }
    std::vector<BarChart::Tick> counts = {{0, u"0"_s}};
    for (std::uint64_t count = 10; count <= most; count *= 10)
        counts.push_back({std::log1p(static_cast<double>(count)), shown(formatCount(count))});
    std::vector<BarChart::Tick> values;
    for (std::size_t quarter = 0; quarter <= 4 && bins > 0; ++quarter) {
        const std::size_t bin = bins * quarter / 4;
        values.push_back(
            {static_cast<double>(bin) / static_cast<double>(bins), QString::number(histogram.edge(bin), 'g', 2)});
    }
    chart.setBars(std::move(bars), std::move(counts), std::move(values));
}

void showTapMagnitudes(BarChart& chart, const std::vector<double>& magnitudes, const std::vector<Json>& taps)
{
    std::vector<BarChart::Bar> bars;
    for (std::size_t tap = 0; tap < magnitudes.size(); ++tap) {
        // The taps' layers may be a guess, so they are only named as the current setting.
        const bool hasLayer = tap < taps.size() && !taps[tap].is_null();
        const QString name = hasLayer
                                 ? BarChart::tr("Tap %1 (set to layer %2)").arg(tap + 1).arg(shown(dumpJson(taps[tap])))
                                 : BarChart::tr("Tap %1").arg(tap + 1);
        bars.push_back({std::isfinite(magnitudes[tap]) ? magnitudes[tap] : 0, QString::number(tap + 1),
                        BarChart::tr("%1: root mean square %2").arg(name, shown(formatNumber(magnitudes[tap])))});
    }
    chart.setBars(bars, BarChart::ticksFor(bars));
}

} // namespace sw
