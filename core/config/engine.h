#pragma once

#include "core/base/text.h"

#include <array>
#include <optional>

namespace sw {

/// Whose rules apply. `Any` asks for a config that suits them all.
enum class Engine { Any, Vllm, Sglang, LlamaCpp, Transformers };

inline constexpr std::array<Engine, 4> kEngines = {Engine::Vllm, Engine::Sglang, Engine::LlamaCpp,
                                                   Engine::Transformers};

/// As `--engine` takes it.
std::string_view engineName(Engine engine);
/// As its makers write it.
std::string_view engineTitle(Engine engine);
std::optional<Engine> parseEngine(std::string_view name);

/// The schema of a drafter's config.json.
enum class ConfigFormat { Native, Speculators };

} // namespace sw
