#pragma once

#include "core/inference/families/quantisation/modulesurvey.h"
#include "core/inference/model.h"

namespace sw {

/// The faults of packed modules that no quantization_config repairs: scales that its scheme needs and they lack, and
/// layouts that an engine cannot load. A null engine stands for the main ones.
Findings checkPackedModules(const ModuleSurvey& survey, const Resolution& resolution, const Engine* engine);

} // namespace sw
