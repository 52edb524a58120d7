#pragma once

#include "core/inference/catalogue/modelname.h"
#include "core/inference/catalogue/target.h"

#include <map>
#include <string_view>

namespace sw {

constexpr int kCatalogueVersion = 1;

struct KnownTarget {
    Target target;
    /// Config keys that it has and other models of its size lack.
    std::vector<std::string> distinguishingKeys;
};

struct KnownDrafter {
    /// The Hub name. Weights republished under one name add the month: `owner/name@2026-04`.
    std::string name;
    std::string family;
    std::string target;
    std::string sha256;
    /// What its published config was seen to say, under flat keys. A key that is absent was not seen.
    Json values;
    /// For a variant with tensors that its family lacks: the other keys of its published config. Otherwise null.
    Json variantKeys;
    /// The user's file that it came from; empty for a built-in entry.
    std::string userFile;

    std::string_view bareName() const { return std::string_view(name).substr(0, name.find('@')); }
};

/// The drafters and targets that Shapewright knows.
class Catalogue {
public:
    /// The entries of `resources/catalogue/`.
    static Catalogue builtIn();
    /// Those, and the entries of each `catalogue/*.json` in the user's config folder.
    static Catalogue withUserEntries(const Location& configFolder);

    /// Adds a file's entries, which replace any of the same name. What is unusable is skipped, with a finding.
    void add(const Json& file, const std::string& fileName);

    const std::vector<KnownDrafter>& drafters() const { return m_drafters; }
    const std::vector<KnownTarget>& targets() const { return m_targets; }
    const Findings& findings() const { return m_findings; }

    /// Case and the owner may be left out. A drafter's name without a month means the newest.
    const KnownDrafter* findDrafter(std::string_view name) const;
    /// The name of a quantised variant finds its model's entry.
    const KnownTarget* findTarget(std::string_view name) const;
    const KnownDrafter* findBySha256(std::string_view sha256) const;

    /// The entry's values, and those that follow from its target: depth, width and vocabulary.
    Json valuesOf(const KnownDrafter& drafter) const;

private:
    /// Indices by each name that finds them, in lower case.
    using Names = std::multimap<std::string, std::size_t>;

    const KnownTarget* findInOtherPrecision(std::string_view name) const;

    std::vector<KnownDrafter> m_drafters;
    std::vector<KnownTarget> m_targets;
    Names m_drafterNames;
    Names m_targetNames;
    Findings m_findings;
};

} // namespace sw
