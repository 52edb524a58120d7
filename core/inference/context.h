#pragma once

#include "core/inference/catalogue/target.h"
#include "core/inference/engine.h"
#include "core/inference/evidence.h"
#include "core/inference/fields/exportrecord.h"
#include "core/inference/records/record.h"
#include "core/storage/jsonfile.h"

namespace sw {

/// What was read from the files beside the weights. Opening them again replaces it.
struct Inputs {
    /// Whether there is a config.json, even one that was not read.
    bool hasOwnConfig = false;
    /// That file, or why it cannot be used.
    std::shared_ptr<const JsonFile> ownConfig;
    std::shared_ptr<const Finding> ownConfigProblem;

    /// What a language model's tokenizer files say.
    std::shared_ptr<const Vocabulary> vocabulary;
};

/// Which config is audited and carried forward.
enum class ConfigSource { Own, Other, None };

/// In place of a catalogue entry's name: this is no published checkpoint.
inline const std::string kOwnCheckpoint = "none";

/// What the user has decided. It is cheap to copy, and undo swaps whole copies.
struct Choices {
    ConfigSource configSource = ConfigSource::Own;
    std::shared_ptr<const JsonFile> otherConfig;
    std::shared_ptr<const Target> target;
    /// Another drafter's config, whose unproven values become guesses in place of the catalogue's.
    std::shared_ptr<const JsonFile> templateConfig;
    /// The catalogue entry that this checkpoint is said to be, or `kOwnCheckpoint`.
    std::string knownAs;
    const Engine* engine = nullptr;
    /// Without one, the format of the existing config if the engine reads it.
    std::optional<ConfigFormat> format;
    /// Values as typed, by key.
    std::map<std::string, std::string> edits;
    /// The result of a search that the user has taken up. It holds for as long as evidence would.
    std::shared_ptr<const Observation> measured;
    /// The ids of findings whose repair on export the user has accepted.
    std::set<std::pair<Code, std::string>> acceptedRepairs;

    bool operator==(const Choices&) const = default;

    /// Also forgets the repairs that were accepted for the last config.
    void useConfig(ConfigSource source, std::shared_ptr<const JsonFile> other = {})
    {
        configSource = source;
        otherConfig = std::move(other);
        acceptedRepairs.clear();
    }

    void applyFix(const Finding& finding)
    {
        if (const auto* set = finding.offers<action::SetField>())
            edits[finding.field] = set->value;
        else if (finding.offers<action::RepairOnExport>())
            acceptedRepairs.insert(finding.id());
    }
};

/// All that bears on a checkpoint's fields, apart from its headers.
struct Context {
    Inputs inputs;
    Choices choices;
    Evidence evidence;
    /// The analysis's own, which `Analysis::resolve` puts here. Null where a config is judged by itself.
    const Record* record = nullptr;

    /// Whether the config in use is the one beside the weights, which engines will read as it is saved.
    bool usesOwnConfig() const { return choices.configSource == ConfigSource::Own; }
    /// Null if there is none.
    const JsonFile* config() const { return (usesOwnConfig() ? inputs.ownConfig : choices.otherConfig).get(); }
    const Json& configContent() const { return config() ? config()->content : nullJson(); }
    const Finding* configProblem() const { return usesOwnConfig() ? inputs.ownConfigProblem.get() : nullptr; }
    /// Null unless the record has the field.
    const Record::Value* recorded(const std::string& key) const
    {
        return record && record->values.contains(key) ? &record->values.at(key) : nullptr;
    }
    /// The catalogue entry that this checkpoint is, or `kOwnCheckpoint`. Evidence outranks the user's word, and that
    /// outranks what they said at an earlier export.
    std::string knownAs() const
    {
        if (!evidence.identifiedAs().empty())
            return evidence.identifiedAs();
        return choices.knownAs.empty() && ExportRecord::in(configContent()).isOwn ? kOwnCheckpoint : choices.knownAs;
    }
};

} // namespace sw
