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

    Identity identity;
    TensorLayout layout;
    /// Empty for a family that is only named.
    std::vector<FieldSpec> fields;
    std::vector<Limit> limits;
    /// Keys that a catalogue entry must have exactly when the tensors prove them.
    std::vector<std::string> distinguishingKeys;
    /// Keys that only a target's config should have.
    std::vector<std::string> targetOnlyPaths;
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

/// The commands that serve a drafter with `engine`.
Result<LaunchPlan> planDrafterLaunch(const Family& family, const Resolution& resolution, const Engine& engine,
                                     const LaunchPaths& paths);

} // namespace sw
