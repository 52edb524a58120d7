#include "core/base/strings.h"
#include "core/inference/families/families.h"
#include "core/inference/families/quantisation/modulesurvey.h"
#include "core/inference/packing/openwidths.h"

#include <algorithm>
#include <map>
#include <set>

namespace sw {
namespace {

const Json& adapterTable()
{
    static const Json table = parseResource("adapters.json");
    return table;
}

/// One of the two matrices of a low-rank update. `tensor` is empty if it is not stored.
struct LoraFactor {
    std::string tensor;
    /// Zero if the tensor is no matrix.
    std::uint64_t rank = 0;
    /// The base layer's inputs or outputs.
    std::uint64_t width = 0;
};

struct LoraUpdate {
    std::string module;
    LoraFactor down;
    LoraFactor up;
};

using LoraUpdates = std::vector<LoraUpdate>;

struct StoredFactor {
    const Weight* weight = nullptr;
    bool ranksFirst = false;

    /// Reads the first two axes, as a convolution has them, or the last two, as a stack of experts has.
    LoraFactor read(bool isStacked) const
    {
        if (!weight)
            return {};
        if (weight->shape.size() < 2)
            return {weight->storedName()};
        const std::size_t first = isStacked ? weight->shape.size() - 2 : 0;
        return {weight->storedName(), weight->shape[first + (ranksFirst ? 0 : 1)],
                weight->shape[first + (ranksFirst ? 1 : 0)]};
    }
};

struct StoredUpdate {
    StoredFactor down;
    StoredFactor up;
    bool isTransposed = false;

    bool isStacked() const
    {
        if (isTransposed || !down.weight || !up.weight)
            return isTransposed;
        const auto& downShape = down.weight->shape;
        const auto& upShape = up.weight->shape;
        return downShape.size() == 3 && upShape.size() == 3 && downShape[0] == upShape[0] && downShape[1] == upShape[2];
    }
};

/// By module, and by what follows the factor's name, which tells named adapters apart.
using StoredUpdates = std::map<std::pair<std::string, std::string>, StoredUpdate>;

void addFactor(StoredUpdates& updates, const Weight& weight, const std::string& name)
{
    for (const Json& spelling : adapterTable().at("factors")) {
        for (const bool isDown : {true, false}) {
            const auto& part = spelling.at(isDown ? "down" : "up").get_ref<const std::string&>();
            const std::size_t at = name.find(part);
            const std::size_t end = at + part.size();
            if (at == std::string::npos || (end < name.size() && name[end] != '.') || name.ends_with(".bias"))
                continue;
            StoredUpdate& update = updates[{name.substr(0, at), name.substr(end)}];
            update.isTransposed = spelling.contains("transposed") && !name.ends_with(".weight");
            (isDown ? update.down : update.up) = {&weight, isDown != update.isTransposed};
            return;
        }
    }
}

/// One for each module, and for each named adapter on it.
LoraUpdates findLoraUpdates(const WeightSet& weights)
{
    StoredUpdates stored;
    for (const Weight& weight : weights.all())
        addFactor(stored, weight, weights.prefix() + std::string(weight.name));
    LoraUpdates updates;
    for (const auto& [names, pair] : stored) {
        const bool isStacked = pair.isStacked();
        updates.push_back({names.first, pair.down.read(isStacked), pair.up.read(isStacked)});
    }
    return updates;
}

/// Whether the adapted layers' own weights are stored too, which makes it a whole model.
bool holdsBaseModel(std::span<const LoraUpdate> updates, const WeightSet& weights)
{
    const std::vector<std::string> savedWhole = stringsOf(valueAt(adapterTable(), "savedWhole.names"));
    std::set<std::string_view> layers;
    for (const LoraUpdate& update : updates) {
        const auto module = std::string_view(update.module).substr(0, update.module.find(".parametrizations."));
        if (!patternHoldsAny(leafOf(module), savedWhole))
            layers.insert(module);
    }
    return std::ranges::any_of(weights.all(), [&](const Weight& weight) {
        const std::string name = weights.prefix() + std::string(weight.name);
        if (weight.shape.size() < 2 || name.ends_with(".dora_scale"))
            return false;
        for (std::size_t dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot + 1)) {
            if (layers.contains(std::string_view(name).substr(0, dot)) && !contains(name.substr(dot), "lora"))
                return true;
        }
        return false;
    });
}

/// The key with the highest count; null for none.
Json commonest(const std::map<std::uint64_t, std::size_t>& counts)
{
    const auto most = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    return most == counts.end() ? Json() : Json(most->first);
}

Json adapterFacts(const LoraUpdates& updates, const WeightSet& weights)
{
    std::map<std::uint64_t, std::size_t> ranks;
    std::set<std::uint64_t> hiddenSizes;
    const std::vector<std::string> widening = stringsOf(valueAt(adapterTable(), "widening.names"));
    std::set<std::string> leaves;
    std::set<std::uint64_t> layers;
    Json facts = {{"dora", weights.patterns().anyHolds("lora_magnitude_vector")}, {"vocab_size", nullptr}};
    for (const auto& [name, down, up] : updates) {
        const std::string_view leaf = leafOf(name);
        leaves.emplace(leaf);
        if (const std::uint64_t rank = std::max(down.rank, up.rank); rank > 0)
            ++ranks[rank];
        if (isInTower(name))
            continue;
        const bool isEmbedding = contains(down.tensor, "lora_embedding");
        const HiddenSide side = isEmbedding ? HiddenSide::Outputs : hiddenSideOf(name);
        const bool widens =
            std::ranges::any_of(widening, [&module = name](const auto& part) { return module.ends_with(part); });
        const LoraFactor& hidden = side == HiddenSide::Inputs || widens ? down : up;
        if (side != HiddenSide::Unknown && hidden.width > 0)
            hiddenSizes.insert(hidden.width);
        const std::uint64_t rows = isEmbedding ? down.width : up.width;
        if (rows > 0 && (leaf == "lm_head" || (isEmbedding && leaf == "embed_tokens")))
            facts["vocab_size"] = rows;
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
                  {"hidden_size", hiddenSizes.size() == 1 ? Json(*hiddenSizes.begin()) : Json()},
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

Findings checkFactors(const LoraUpdates& updates, bool namesAreComplete)
{
    std::vector<std::string> alone;
    std::vector<std::string> unequal;
    for (const auto& [name, down, up] : updates) {
        if (down.tensor.empty() || up.tensor.empty())
            alone.push_back(down.tensor + up.tensor);
        else if (down.rank != up.rank)
            unequal.push_back(up.tensor);
    }
    Findings findings;
    if (!alone.empty() && namesAreComplete) {
        findings.push_back(Finding::error(Code::MissingTensor,
                                          say("These LoRA matrices lack the other half of their A/B pair: %1. PEFT "
                                              "only warns, and leaves the missing half untrained.",
                                              someOf(alone)),
                                          say("Save the adapter again."))
                               .onTensor(alone.front()));
    }
    if (!unequal.empty()) {
        findings.push_back(
            Finding::error(
                Code::ShapeMismatch,
                say("These LoRA matrices differ in rank from the other half of their A/B pair: %1.", someOf(unequal)),
                say("Check that all tensors come from one adapter."))
                .onTensor(unequal.front()));
    }
    return findings;
}

/// Loaders match an adapter to its base by the modules' whole paths, which a multimodal class has one level deeper.
Findings checkModulePaths(const LoraUpdates& updates, const Target& base)
{
    constexpr std::string_view kTextRoot = "model.layers.";
    const std::string type = stringOf(valueAt(base.values, "outer_model_type"));
    const auto isUnderTextRoot = [&](const LoraUpdate& update) {
        return contains(update.module, kTextRoot) && !contains(update.module, "language_model.");
    };
    const auto unmatched = std::ranges::find_if(updates, isUnderTextRoot);
    if (type.empty() || isAmong(type, stringsOf(valueAt(adapterTable(), "mapsTextRoot.names"))) ||
        unmatched == updates.end())
        return {};
    const std::string path = unmatched->module.substr(unmatched->module.find(kTextRoot));
    return {Finding::error(
                Code::AdapterUnmatched,
                say("The adapter is for %1, but in %2 that module is %3. No name matches, so vLLM silently serves the "
                    "base model without the adapter.",
                    path, base.name, "model.language_model." + path.substr(path.find('.') + 1)),
                say("Serve it on the model's text-only class, or train it on the multimodal one."))
                .onTensor(unmatched->down.tensor)};
}

class AdapterModel final : public Model {
public:
    AdapterModel(LoraUpdates updates, Json facts, bool namesAreComplete)
        : Model(adapterIdentity(facts)), m_updates(std::move(updates)), m_facts(std::move(facts))
    {
        m_findings = checkFactors(m_updates, namesAreComplete);
    }

    Resolution resolve(const Context& context, const Catalogue& /*catalogue*/) const override
    {
        const Choices& choices = context.choices;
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
            resolution.findings.push_back(Finding::error(Code::TargetMismatch, problem,
                                                         say("Use the base model that adapter_config.json names.")));
        append(resolution.findings, checkModulePaths(m_updates, *choices.target));
        const auto rows = integerOf(valueAt(choices.target->values, "vocab_size"));
        if (const auto neededRows = integerOf(m_facts["vocab_size"]); rows && neededRows && rows != neededRows) {
            resolution.findings.push_back(Finding::warning(
                Code::AdapterVocabulary,
                say("The adapter needs a vocabulary of %1, and %2 has %3.", *neededRows, choices.target->name, *rows),
                say("Resize the base model's embedding before loading the adapter, or check the base model.")));
        }
        return resolution;
    }

    Text explain(const std::string& tensor, const Resolution& /*resolution*/) const override
    {
        for (const auto& [module, down, up] : m_updates) {
            if (tensor == down.tensor)
                return say("It takes the %1 inputs of %2 down to rank %3.", down.width, leafOf(module), down.rank);
            if (tensor == up.tensor)
                return say("It takes rank %1 up to the %2 outputs of %3.", up.rank, up.width, leafOf(module));
        }
        return {};
    }

private:
    LoraUpdates m_updates;
    Json m_facts;
};

} // namespace

std::unique_ptr<Model> recogniseAdapter(const WeightSet& weights)
{
    if (!weights.patterns().anyHolds("lora") && !contains(weights.prefix(), "lora"))
        return nullptr;
    LoraUpdates updates = findLoraUpdates(weights);
    if (updates.empty() || holdsBaseModel(updates, weights))
        return nullptr;
    Json facts = adapterFacts(updates, weights);
    return std::make_unique<AdapterModel>(std::move(updates), std::move(facts), weights.namesAreComplete());
}

} // namespace sw
