#include "core/inference/families/quantisation/modulesurvey.h"

#include "core/base/strings.h"

#include <algorithm>
#include <map>

namespace sw {

namespace {

/// Finds the earlier expert of the same block that a packed module repeats.
class ExpertRepeats {
public:
    /// Returns its index, or else notes that the module gets the index `next`.
    std::optional<std::size_t> find(const Weight& weight, std::size_t next)
    {
        constexpr std::string_view kExperts = "experts.";
        constexpr std::size_t kMostKinds = 16;
        const std::size_t at = weight.name.find(kExperts);
        const std::size_t number = at + kExperts.size();
        if (at == std::string_view::npos || number >= weight.name.size() || !isDigit(weight.name[number]))
            return std::nullopt;
        if (const std::string_view block = weight.name.substr(0, number); std::exchange(m_block, block) != block)
            m_seen.clear();
        const std::string_view rest = weight.name.substr(std::min(weight.name.find('.', number), weight.name.size()));
        for (const Seen& seen : m_seen) {
            if (seen.packing == weight.packing && seen.rest == rest)
                return seen.index;
        }
        if (m_seen.size() < kMostKinds)
            m_seen.push_back({rest, weight.packing, next});
        return std::nullopt;
    }

private:
    struct Seen {
        std::string_view rest;
        const Packing* packing;
        std::size_t index;
    };

    std::string_view m_block;
    std::vector<Seen> m_seen;
};

bool isFusedExperts(const Weight& weight)
{
    return weight.shape.size() == 3 && contains(weight.name, "experts.") && !weight.name.ends_with(".weight");
}

bool isLinear(const Weight& weight)
{
    if (weight.shape.size() != 2 || !weight.name.ends_with(".weight"))
        return false;
    const std::string_view leaf = leafOf(weight.name.substr(0, weight.name.rfind('.')));
    const bool isEmbedding =
        (contains(leaf, "embed") && leaf != "embed_out" && !contains(leaf, "proj")) || leaf == "wte" || leaf == "wpe";
    return !isEmbedding;
}

std::vector<QuantScheme> schemesAmong(const std::vector<PackedModule>& packed, const QuantModules& modules)
{
    std::map<QuantScheme, bool> isUsed;
    for (const PackedModule& module : packed)
        isUsed[module.packing->scheme] = true;
    std::vector<QuantScheme> schemes;
    for (const SchemeUse& use : modules.schemes()) {
        if (isUsed[use.scheme])
            schemes.push_back(use.scheme);
    }
    return schemes;
}

} // namespace

const Json& quantisationTable()
{
    static const Json table = parseResource("quantisation.json");
    return table;
}

bool isInTower(std::string_view module)
{
    static const std::vector<std::string> towers = stringsOf(valueAt(quantisationTable(), "towers.names"));
    return patternHoldsAny(module, towers);
}

std::string_view leafOf(std::string_view module)
{
    return module.substr(module.rfind('.') + 1);
}

std::string fusedNameOf(std::string_view module)
{
    static const auto fused =
        valueAt(quantisationTable(), "fused.names").get<std::map<std::string, std::string, std::less<>>>();
    const auto found = fused.find(leafOf(module));
    return found == fused.end() ? ""
                                : std::string(module.substr(0, module.size() - found->first.size())) + found->second;
}

ModuleSurvey ModuleSurvey::of(const Checkpoint& checkpoint, const WeightSet& weights, const std::string& wrapperPrefix)
{
    ModuleSurvey survey{.hasCacheScales = weights.quantised().hasCacheScales(), .isComplete = checkpoint.isWhole()};
    for (const std::string& name : stringsOf(valueAt(quantisationTable(), "sideFiles.names"))) {
        if (survey.sideFile.empty() && checkpoint.entry(name))
            survey.sideFile = name;
    }
    if (weights.quantised().all().empty())
        return survey;

    const std::string root = weights.prefix().substr(std::min(wrapperPrefix.size(), weights.prefix().size()));
    const auto moduleName = [&](const Weight& weight) {
        const std::size_t ending = weight.name.ends_with(".weight") ? std::string_view(".weight").size() : 0;
        return root + std::string(weight.name.substr(0, weight.name.size() - ending));
    };
    ExpertRepeats repeats;
    for (const Weight& weight : weights.all()) {
        if (!weight.packing) {
            if (isLinear(weight) || isFusedExperts(weight))
                survey.plain.push_back({moduleName(weight), weight.storedName(), isFusedExperts(weight)});
        } else if (const auto first = repeats.find(weight, survey.packed.size())) {
            survey.packed[*first].standsForOthers = true;
        } else {
            survey.packed.push_back({moduleName(weight), weight.packing, weight.storedName()});
        }
    }
    std::map<std::string, std::string> plainByFusedName;
    for (const PlainModule& module : survey.plain) {
        if (const std::string fused = fusedNameOf(module.name); !fused.empty() && !isInTower(module.name))
            plainByFusedName.emplace(fused, module.name);
    }
    for (const Weight& weight : plainByFusedName.empty() ? std::span<const Weight>() : weights.all()) {
        if (const auto plain = plainByFusedName.extract(weight.packing ? fusedNameOf(moduleName(weight)) : ""))
            survey.halfPacked.emplace_back(moduleName(weight), plain.mapped());
    }
    survey.schemes = schemesAmong(survey.packed, weights.quantised());
    return survey;
}

bool ModuleSurvey::hasInputScales() const
{
    return std::ranges::any_of(packed,
                               [](const PackedModule& module) { return module.packing->has(QuantPart::InputScale); });
}

const PackedModule& ModuleSurvey::sampleOf(const QuantScheme& scheme) const
{
    return *std::ranges::find(packed, scheme, [](const PackedModule& module) { return module.packing->scheme; });
}

} // namespace sw
