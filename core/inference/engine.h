#pragma once

#include "core/inference/fields/rule.h"

#include <span>

namespace sw {

/// A program that serves drafters: one row of `resources/engines.json`. Where code takes a pointer to one, null asks
/// for a config that suits them all.
struct Engine {
    /// As the user types it.
    std::string name;
    /// As its makers write it.
    std::string title;
    /// With no engine chosen, a config that breaks this one is an error.
    bool isMain = false;
    /// Whether it loads weights that are not named `model.safetensors`.
    bool takesAnyFileName = false;
    /// The option that splits a model over GPUs; empty if it has none.
    std::string tensorParallelOption;
    /// Whether `dflash_config.use_swa` alone makes layers slide.
    bool readsUseSwa = false;
    /// Whether it builds a quantised drafter's `fc` quantised too.
    bool quantisesFusion = false;
    /// Whether it refuses GPTQ with `desc_act` and groups.
    bool refusesActivationOrder = false;
    /// Whether its commands need the target's files, and not only its name.
    bool needsTargetFolder = false;
    /// Whether it serves GGUF. Its commands then convert the drafter into `drafter.gguf`, and name `target.gguf`.
    bool readsGguf = false;
    /// The value of each rule is a variable that its launch command sets.
    std::vector<Rule> environment;
    /// What its commands take for granted, with %1 for the target; usually empty.
    std::string launchNote;
};

std::span<const Engine> engines();
/// Null if there is none of that name, in any case.
const Engine* findEngine(std::string_view name);

/// The schema of a drafter's config.json.
enum class ConfigFormat { Native, Speculators };

} // namespace sw
