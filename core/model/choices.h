#pragma once

#include "core/catalogue/target.h"
#include "core/config/engine.h"
#include "core/config/field.h"
#include "core/json/jsonfile.h"

#include <map>

namespace sw {

/// All that the user decides about an open checkpoint. It is cheap to copy, and undo swaps whole copies.
struct Choices {
    /// The existing config to audit and to carry forward.
    std::shared_ptr<const JsonFile> config;
    /// Whether it is the config.json beside the weights, which engines will read as it is saved.
    bool configIsOwn = false;
    /// Why the config.json beside the weights is not in use.
    std::shared_ptr<const Finding> configProblem;
    std::shared_ptr<const Target> target;
    /// What the tokenizer files beside a language model say.
    std::shared_ptr<const Vocabulary> vocabulary;
    /// Another drafter's config, whose unproven values become guesses in place of the catalogue's.
    std::shared_ptr<const JsonFile> templateConfig;
    /// The catalogue entry that this checkpoint is said to be.
    std::string knownAs;
    Engine engine = Engine::Any;
    /// Without one, the format of the existing config if the engine reads it.
    std::optional<ConfigFormat> format;
    /// What reading the values has shown, on request, by key: a proof, or a guess with better evidence.
    std::map<std::string, std::shared_ptr<const Claim>> measured;
    /// Values as typed, by key.
    std::map<std::string, std::string> edits;
    /// The ids of findings whose repair on export the user has accepted.
    std::set<std::string> acceptedRepairs;
    /// The entry whose SHA-256 the weights were seen to have.
    std::string hashedAs;
    /// Keys that `config` holds only because we wrote a guess into it. They stay guesses.
    std::set<std::string> exportedGuesses;

    bool operator==(const Choices&) const = default;

    /// Replaces the existing config, and forgets what was decided about the last one.
    void useConfig(std::shared_ptr<const JsonFile> file, bool isOwn)
    {
        config = std::move(file);
        configIsOwn = isOwn;
        configProblem.reset();
        acceptedRepairs.clear();
        exportedGuesses.clear();
    }

    /// Does what the finding's fix offers.
    void apply(const Finding& finding)
    {
        if (finding.fix && finding.fix->value)
            edits[finding.field] = *finding.fix->value;
        else if (finding.fix)
            acceptedRepairs.insert(finding.id());
    }
};

} // namespace sw
