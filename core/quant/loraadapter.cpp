#include "core/quant/loraadapter.h"

#include "core/base/strings.h"
#include "core/quant/modulesurvey.h"
#include "core/weights/openwidths.h"

#include <algorithm>
#include <map>

namespace sw {

namespace {

/// A name for one of the two factors of an update: `down` takes the inputs to the rank, and the other takes it back.
struct FactorName {
    std::string_view part;
    bool isDown;
    /// Whether its shape is [inputs, outputs].
    bool isTransposed = false;
};

constexpr auto kFactorNames = std::to_array<FactorName>({
    {".lora_A", true}, // PEFT
    {".lora_B", false},
    {".lora_embedding_A", true},
    {".lora_embedding_B", false},
    {".lora_down", true}, // kohya
    {".lora_up", false},
    {".lora.down", true}, // diffusers
    {".lora.up", false},
    {".lora_a", true, true}, // MLX; torchtune adds .weight, and does not transpose
    {".lora_b", false, true},
});

struct Factor {
    std::string tensor;
    std::uint64_t rank = 0;
    /// The base layer's inputs or outputs.
    std::uint64_t width = 0;
};

struct AdaptedModule {
    Factor down;
    Factor up;
};

using AdaptedModules = std::map<std::string, AdaptedModule>;

void addFactor(AdaptedModules& modules, const Weight& weight, const std::string& name)
{
    for (const FactorName& known : kFactorNames) {
        const std::size_t at = name.find(known.part);
        const std::size_t end = at + known.part.size();
        if (at == std::string::npos || (end < name.size() && name[end] != '.') || name.ends_with(".bias"))
            continue;
        Factor factor{weight.storedName()};
        if (weight.shape.size() >= 2) {
            const bool ranksFirst = known.isDown != (known.isTransposed && !name.ends_with(".weight"));
            const std::size_t first = known.isTransposed ? weight.shape.size() - 2 : 0;
            factor.rank = weight.shape[first + (ranksFirst ? 0 : 1)];
            factor.width = weight.shape[first + (ranksFirst ? 1 : 0)];
        }
        AdaptedModule& module = modules[name.substr(0, at)];
        (known.isDown ? module.down : module.up) = std::move(factor);
        return;
    }
}

/// PEFT also saves an adapted embedding or head in full, so only another layer's own weight shows a whole model.
bool holdsBaseModel(const AdaptedModules& modules, const WeightSet& weights)
{
    return std::ranges::any_of(weights.all(), [&](const Weight& weight) {
        std::string name = weights.prefix() + std::string(weight.name);
        for (const std::string_view ending : {".weight", ".base_layer"})
            name.resize(name.size() - (name.ends_with(ending) ? ending.size() : 0));
        return modules.contains(name) && !contains(name, "embed") && !contains(name, "lm_head") &&
               !contains(name, "wte");
    });
}

/// The key with the highest count; null for none.
Json commonest(const std::map<std::uint64_t, std::size_t>& counts)
{
    const auto most = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    return most == counts.end() ? Json() : Json(most->first);
}

Json adapterFacts(const AdaptedModules& modules, const WeightSet& weights)
{
    std::map<std::uint64_t, std::size_t> ranks;
    std::map<std::uint64_t, std::size_t> hiddenSizes;
    std::set<std::string> leaves;
    std::set<std::uint64_t> layers;
    Json facts = {{"dora", weights.patterns().anyHolds("lora_magnitude_vector")}, {"vocab_size", nullptr}};
    for (const auto& [name, module] : modules) {
        const std::string_view leaf = leafOf(name);
        leaves.emplace(leaf);
        if (const std::uint64_t rank = std::max(module.down.rank, module.up.rank); rank > 0)
            ++ranks[rank];
        if (contains(name, "vis"))
            continue;
        const bool isEmbedding = contains(module.down.tensor, "lora_embedding");
        const HiddenSide side = isEmbedding ? HiddenSide::Outputs : hiddenSideOf(name);
        const Factor& hidden = side == HiddenSide::Inputs ? module.down : module.up;
        if (side != HiddenSide::Unknown && hidden.width > 0)
            ++hiddenSizes[hidden.width];
        if (leaf == "lm_head" || (isEmbedding && leaf == "embed_tokens"))
            facts["vocab_size"] = isEmbedding ? module.down.width : module.up.width;
        std::string pattern;
        std::vector<std::uint64_t> numbers;
        patternOf(name, pattern, &numbers);
        if (!numbers.empty() && (contains(pattern, "layers.#") || contains(pattern, "h.#")))
            layers.insert(numbers.front());
    }
    facts.update({{"rank", commonest(ranks)},
                  {"ranks", Json::array()},
                  {"modules", leaves},
                  {"layers", layers},
                  {"hidden_size", commonest(hiddenSizes)},
                  {"min_layers", layers.empty() ? Json() : Json(saturatingSum(*layers.rbegin(), 1))}});
    for (const auto& [rank, count] : ranks)
        facts["ranks"].push_back(rank);
    return facts;
}

Identity adapterIdentity(const Json& facts)
{
    const Json& ranks = facts["ranks"];
    Text title = facts["dora"] == true ? say("LoRA adapter (DoRA)") : say("LoRA adapter");
    if (ranks.size() == 1)
        title = say("%1, rank %2", title, dumpJson(ranks.front()));
    else if (!ranks.empty())
        title = say("%1, ranks %2 to %3", title, dumpJson(ranks.front()), dumpJson(ranks.back()));

    Text needs;
    for (const auto& [key, phrase] :
         {std::pair("hidden_size", say("hidden size %1", dumpJson(facts["hidden_size"]))),
          std::pair("vocab_size", say("a vocabulary of %1", dumpJson(facts["vocab_size"]))),
          std::pair("min_layers", say("%1 or more layers", dumpJson(facts["min_layers"])))}) {
        if (!facts[key].is_null())
            needs = needs.empty() ? phrase : say("%1 and %2", needs, phrase);
    }
    constexpr std::size_t kModulesShown = 8;
    return {.kind = "lora",
            .family = "lora",
            .title = title,
            .advice =
                sentences({say("It adapts %1.", someOf(stringsOf(facts["modules"]), kModulesShown)),
                           needs.empty() ? say("It needs a base model.") : say("It needs a base model with %1.", needs),
                           say("Load it on that model, whose config.json applies. Keep its adapter_config.json: "
                               "lora_alpha leaves no trace in the tensors.")})};
}

Findings checkFactors(const AdaptedModules& modules, bool absenceProves)
{
    std::vector<std::string> alone;
    std::vector<std::string> unequal;
    for (const auto& [name, module] : modules) {
        if (module.down.tensor.empty() || module.up.tensor.empty())
            alone.push_back(module.down.tensor + module.up.tensor);
        else if (module.down.rank != module.up.rank && module.down.rank > 0 && module.up.rank > 0)
            unequal.push_back(module.up.tensor);
    }
    Findings findings;
    if (!alone.empty() && absenceProves) {
        findings.push_back(Finding::error("missing-tensor",
                                          say("An update has two factors, and these lack their partner: %1. PEFT only "
                                              "warns, and leaves it untrained.",
                                              someOf(alone)),
                                          say("Save the adapter again."))
                               .onTensor(alone.front()));
    }
    if (!unequal.empty()) {
        findings.push_back(
            Finding::error("shape-mismatch",
                           say("These factors have another rank than their partner: %1.", someOf(unequal)),
                           say("Check that all tensors come from one adapter."))
                .onTensor(unequal.front()));
    }
    return findings;
}

class AdapterModel final : public Model {
public:
    AdapterModel(AdaptedModules modules, Json facts, bool absenceProves)
        : Model(adapterIdentity(facts)), m_modules(std::move(modules)), m_facts(std::move(facts)),
          m_findings(checkFactors(m_modules, absenceProves))
    {
    }

    Findings structureFindings() const override { return m_findings; }

    Resolution resolve(const Choices& choices, const Catalogue& /*catalogue*/) const override
    {
        Resolution resolution{.facts = {{"adapter", m_facts}}};
        if (!choices.target)
            return resolution;
        const auto hidden = integerOf(valueAt(choices.target->values, "hidden_size"));
        const auto layers = integerOf(valueAt(choices.target->values, "num_hidden_layers"));
        const auto neededHidden = integerOf(m_facts["hidden_size"]);
        const auto neededLayers = integerOf(m_facts["min_layers"]);
        Text problem;
        if (hidden && neededHidden && hidden != neededHidden)
            problem =
                say("The adapter needs hidden size %1, and %2 has %3.", *neededHidden, choices.target->name, *hidden);
        else if (layers && neededLayers && layers < neededLayers)
            problem = say("The adapter needs %1 layers, and %2 has %3.", *neededLayers, choices.target->name, *layers);
        if (!problem.empty())
            resolution.findings.push_back(
                Finding::error("target-mismatch", problem, say("Use the base model that adapter_config.json names.")));
        return resolution;
    }

    Text explain(const std::string& tensor, const Resolution& /*resolution*/) const override
    {
        const auto found = m_modules.find(tensor.substr(0, tensor.find(".lora")));
        if (found == m_modules.end())
            return {};
        const auto& [down, up] = found->second;
        if (tensor == down.tensor)
            return say("It takes the %1 inputs of %2 down to rank %3.", down.width, leafOf(found->first), down.rank);
        return tensor == up.tensor
                   ? say("It takes rank %1 up to the %2 outputs of %3.", up.rank, up.width, leafOf(found->first))
                   : Text();
    }

private:
    AdaptedModules m_modules;
    Json m_facts;
    Findings m_findings;
};

} // namespace

std::unique_ptr<Model> recogniseAdapter(const WeightSet& weights)
{
    if (!weights.patterns().anyHolds("lora") && !contains(weights.prefix(), "lora"))
        return nullptr;
    AdaptedModules modules;
    for (const Weight& weight : weights.all())
        addFactor(modules, weight, weights.prefix() + std::string(weight.name));
    if (modules.empty() || holdsBaseModel(modules, weights))
        return nullptr;
    Json facts = adapterFacts(modules, weights);
    return std::make_unique<AdapterModel>(std::move(modules), std::move(facts), weights.absenceProves());
}

} // namespace sw
