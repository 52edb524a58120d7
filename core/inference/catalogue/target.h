#pragma once

#include "core/base/json/json.h"
#include "core/storage/location.h"

#include <array>
#include <set>

namespace sw {

/// What a target's tokenizer files say.
struct Vocabulary {
    /// The text of each id; empty where the files name none.
    std::vector<std::string> tokens;
    /// Whether `tokens` is the whole tokenizer, so that a higher id is a spare row.
    bool isComplete = false;
    std::optional<std::int64_t> maskId;
    /// Every token that any of the files calls an end; then the tokenizer's own, and generation_config.json's.
    std::set<std::int64_t> endIds;
    std::optional<std::int64_t> tokenizerEndId;
    std::set<std::int64_t> generationEndIds;
    std::set<std::int64_t> paddingIds;
};

/// A size that a drafter shares with its target, under the key that each has for it.
struct SharedSize {
    const char* drafterKey;
    const char* targetKey;
};

inline constexpr SharedSize kTargetWidth{"target_hidden_size", "hidden_size"};
inline constexpr SharedSize kTargetDepth{"num_target_layers", "num_hidden_layers"};
inline constexpr SharedSize kTargetVocabulary{"vocab_size", "vocab_size"};
inline constexpr std::array kSharedSizes = {kTargetWidth, kTargetDepth, kTargetVocabulary};

/// The model that a drafter drafts for.
struct Target {
    /// Its Hub name if it is a known model, else the path that the user gave.
    std::string name;
    bool isKnown = false;
    /// The folder of its config.json, as an absolute path, if it came from one.
    Location folder;
    /// Its config file, if it came from one.
    Location configFile;
    /// Names that may tell which model it is.
    std::vector<std::string> pathNames;
    /// Its text model's settings under the usual flat keys, plus `name` and `architectures`, and
    /// `outer_model_type` if a multimodal model wraps it. For a quantised variant of a known model, this `name` is
    /// the variant's, which engines must be given.
    Json values;
    /// The keys that its text config has. Some tell models of one size apart.
    std::set<std::string> configKeys;
    Vocabulary vocabulary;

    /// Fails with `bad-target` for a config that does not describe a language model.
    static Result<Target> fromConfig(const Json& config, std::string name);

    /// Whether a config is plainly a language model's own, with nothing of a drafter in it.
    static bool isDescribedBy(const Json& config);

    /// Short enough for a label: its Hub name, or the end of its path.
    std::string title() const;
    /// Whether no size that both state differs.
    bool hasSizesOf(const Target& other) const;
};

/// Adds a config's token id, or each of its list.
void collectIds(const Json& ids, std::set<std::int64_t>& into);

/// Adds what the tokenizer files in `folder` say.
/// Files that are absent or faulty add nothing; an outage is an error.
Result<void> readVocabulary(const Location& folder, Vocabulary& vocabulary, const Job& job);

} // namespace sw
