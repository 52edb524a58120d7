#pragma once

#include "core/evidence/statistics/inspection.h"

namespace sw {

class BarChart;

/// The heights are logarithmic, so that rare outliers show.
void showHistogram(BarChart& chart, const Histogram& histogram);
/// `taps` is as `tapsOf` gives it, one for each magnitude.
void showTapMagnitudes(BarChart& chart, const std::vector<double>& magnitudes, const std::vector<Json>& taps);

} // namespace sw
