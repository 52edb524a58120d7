#pragma once

#include "core/base/json/json.h"
#include "core/base/strings.h"
#include "core/checkpoint/checkpoint.h"

namespace sw {

/// The file that an `auto_map` entry such as `dflash.DFlashDraftModel` names.
inline std::string pythonFileOf(const std::string& reference)
{
    return reference.substr(0, reference.find('.')) + ".py";
}

/// The file that `auto_map.AutoConfig` names, if the checkpoint's folder lacks it. That makes transformers fail,
/// whereas a dangling `AutoModel` harms nothing.
inline std::string missingConfigCode(const Json& config, const Checkpoint& checkpoint)
{
    const std::string reference = stringOf(valueAt(config, "auto_map.AutoConfig"));
    const bool isLocal = !reference.empty() && !contains(reference, "--");
    return isLocal && !checkpoint.entry(pythonFileOf(reference)) ? pythonFileOf(reference) : std::string();
}

} // namespace sw
