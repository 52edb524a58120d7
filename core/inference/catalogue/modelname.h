#pragma once

#include <string_view>

namespace sw {

/// A score of this or more includes a model's version, not only its brand or size.
constexpr int kVersionMatchScore = 100;

/// How well the words of a file or folder name fit a Hub name: `dflash-q36-27b` fits `z-lab/Qwen3.6-27B-DFlash`
/// better than `z-lab/Qwen3.5-27B-DFlash`. Only the order of scores has meaning.
int nameScore(std::string_view pathName, std::string_view hubName);

/// Whether a file or folder name has every telling word of the Hub name, and no word of its own.
bool spellsHubName(std::string_view pathName, std::string_view hubName);

/// A lower-case model name without the ending that names its quantisation, such as `-gptq-int4` or `-quantized.w4a16`.
std::string_view withoutQuantisation(std::string_view name);

/// Whether a file or folder name says that the weights were trained further, as `epoch_3` and `finetuned` do.
bool suggestsOwnTraining(std::string_view pathName);

} // namespace sw
