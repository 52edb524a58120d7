#pragma once

#include "core/checkpoint/roles/namepatterns.h"
#include "core/inference/model.h"
#include "core/inference/shapes/tensorlayout.h"

namespace sw {

/// A kind of drafter, from its file in `resources/families/`.
struct Family {
    /// Drafters of this family that an engine cannot serve.
    struct Limit {
        const Engine* engine;
        Json when;
        Text why;
    };

    /// Something to report where the facts hold.
    struct Check {
        /// Null if it concerns them all.
        const Engine* engine;
        Json when;
        Finding finding;
    };

    Identity identity;
    /// Whether it is a variant of the family whose layout and fields it has, and is known only by name.
    bool isNamedVariant = false;
    /// For a family that is only named: parts of the names of tensors whose first axis is the target's hidden size.
    std::vector<std::string> targetWideTensors;
    TensorLayout layout;
    /// Empty for a family that is only named.
    std::vector<FieldSpec> fields;
    std::vector<Limit> limits;
    std::vector<Check> checks;
    /// Keys that a catalogue entry must have exactly when the tensors prove them.
    std::vector<std::string> distinguishingKeys;
    /// Keys that only a target's config should have, and RoPE keys that are more often copied from one than meant.
    std::vector<std::string> targetOnlyPaths;
    std::vector<std::string> targetRopePaths;
    /// The sizes that mean something else in layers of another design.
    std::vector<std::string> attentionSizes;
    /// The count that nearly all drafters of the family have, if there is one.
    std::optional<std::int64_t> usualTapCount;
    /// The path of the layer ids whose numbering depends on the target, with the rules; see `NestedIds`.
    Json nestedIds;
    /// Keys that make an engine build more tensors, and so are wrong unless they are fields in use.
    std::vector<std::string> tensorClaimPaths;
    /// Its `type` and `architecture` in the speculators format; null if that has none for it.
    Json speculators;
    /// For each engine, its commands as lists of words with placeholders, or null.
    Json launch;
    /// How many tokens it proposes, where no block size decides that.
    std::optional<std::int64_t> fixedProposals;

    /// The family of the first row of `resources/drafter-signatures.json` that the names satisfy.
    static std::optional<Family> recognise(const NamePatterns& names);
    static Family load(const std::string& name);

    /// Why the engine cannot serve a drafter with these facts, if it cannot. The finding says so if that rests on a
    /// guess in `resolved`.
    std::optional<Finding> obstacle(const Engine& engine, const Json& facts, const Fields& resolved = {}) const;
    /// Whether the engine reads this family's configs in the speculators format.
    bool readsSpeculators(const Engine* engine) const;
    /// The number of tokens proposed in one step. A block that starts with a known token proposes one fewer.
    std::int64_t proposals(const Json& facts) const;
};

/// What is mistyped in a drafter's entry, and so would be passed over without a word: its family, target or values.
Findings checkCatalogueEntry(const KnownDrafter& entry, const Catalogue& catalogue);

} // namespace sw
