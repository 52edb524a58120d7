#include "core/inference/families/families.h"

#include "core/base/strings.h"
#include "core/inference/families/llm/llmconfig.h"
#include "core/inference/families/llm/llmresolver.h"
#include "core/inference/families/quantisation/quantfield.h"

#include <algorithm>

namespace sw {

namespace {

/// What stands before the language model's own layers, apart from what the weights have already taken off.
std::string rootOf(const WeightSet& weights, const std::string& stack)
{
    for (const Weight& weight : weights.all()) {
        const std::size_t at = weight.name.find(stack);
        const std::string_view root = weight.name.substr(0, at);
        const auto isInRoot = [&](const char* part) { return contains(root, part); };
        if (at != std::string_view::npos && (root.empty() || root.ends_with('.')) &&
            std::ranges::none_of(std::array{"vision", "visual", "audio", "mtp"}, isInRoot))
            return std::string(root);
    }
    return {};
}

class LanguageModel final : public Model {
public:
    LanguageModel(LlmFamily family, const Checkpoint& checkpoint, const WeightSet& weights)
        : Model({.kind = "llm",
                 .family = family.name,
                 .title = family.title,
                 .parametersTitle = say("Model parameters")}),
          m_family(std::move(family)), m_root(rootOf(weights, m_family.layout.stacks.front().first)),
          m_structure(m_family.layout, weights, m_root), m_proofs(Proofs::from(m_structure, m_family.fields))
    {
        m_findings = m_structure.check(m_identity.title);
        if (m_proofs.proves(m_family.layout.stacks.front().second))
            m_identity.layerCount = m_structure.layerCount();
        const std::string ownRoot = separateWrapper(weights.prefix());
        addQuantisationField(ModuleSurvey::of(checkpoint, weights, m_identity.wrapperPrefix), false, m_family.fields,
                             m_proofs);
        const bool hasHead = m_structure.groups().contains("head");
        // An embedding model is saved without its root, and lacks the head whether or not that is tied.
        m_isBackbone = ownRoot.empty() && !hasHead && !m_family.isPublishedBare;
        if (m_isBackbone)
            m_proofs.claims.erase("tie_word_embeddings");
        if (hasHead && lacksEmbedding()) {
            m_findings.push_back(Finding::error(
                Code::TiedEmbeddings,
                say("The head is stored, but the embedding is not. That happens when tied weights are saved under the "
                    "head's name only, and engines then run with a random embedding."),
                say("Save the model again with save_pretrained, which keeps the embedding.")));
        }
    }

    /// Whether the tensors without a place are too many to be strays, and so belong to another architecture.
    bool isForeign(const WeightSet& weights) const
    {
        const auto& layers = m_structure.layers();
        const auto odd = std::ranges::count(layers, true, &Structure::Layer::hasUnexpected);
        return layers.empty() || (odd > 1 && 2 * static_cast<std::size_t>(odd) > layers.size()) ||
               3 * m_structure.unexpectedCount() > weights.all().size();
    }

    Resolution resolve(const Context& context, const Catalogue& /*catalogue*/) const override
    {
        const LlmConfig config = LlmConfig::read(m_family, context);
        Proofs proofs = m_proofs;
        proveType(proofs, config);
        LlmResolver resolver({m_family.fields, proofs, m_structure.solver(), context, nullptr, config.implied},
                             m_family, config.describesModel);
        Resolution resolution;
        resolution.fields = resolver.resolve(resolution.findings);
        resolution.facts = resolver.facts();
        if (context.config())
            append(resolution.findings, auditLlmConfig(m_family, config, resolver, resolution.fields));
        if (context.inputs.vocabulary)
            append(resolution.findings, checkTokenizerSize(*context.inputs.vocabulary, proofs));
        return resolution;
    }

    Result<Json> compose(const Resolution& resolution, const Json& existing) const override
    {
        return composeLlmConfig(m_family, resolution, existing);
    }

    Text explain(const std::string& tensor, const Resolution& resolution) const override
    {
        Sizes sizes = m_structure.solver().sizes();
        const Text proven = m_structure.describeShape(tensor, sizes);
        if (proven.empty())
            return {};
        for (const Field& field : resolution.fields) {
            if (const auto size = integerOf(valueAt(resolution.facts, field.key())); size > 0)
                sizes.emplace(field.key(), *size);
        }
        const Text shape = m_structure.describeShape(tensor, sizes);
        const bool isAssumed = shape.english() != proven.english();
        return sentences({say("%1.", shape),
                          isAssumed ? say("The shape proves only the product, not this split into heads.") : Text(),
                          m_structure.about(tensor)});
    }

private:
    bool lacksEmbedding() const
    {
        // Each family lists its embedding first.
        return m_structure.namesAreComplete() && !m_structure.stores(0);
    }

    /// Reports what stands before the root that loaders expect, and returns that root.
    std::string separateWrapper(const std::string& sharedPrefix)
    {
        const std::string whole = sharedPrefix + m_root;
        const auto known = std::ranges::find_if(
            m_family.roots, [&](const std::string& root) { return ('.' + whole).ends_with('.' + root); });
        std::string root = known == m_family.roots.end() ? std::string() : *known;
        const std::string wrapper = whole.substr(0, whole.size() - root.size());
        if (wrapper.empty())
            return root;
        const bool isOnAll = sharedPrefix.starts_with(wrapper);
        if (isOnAll)
            m_identity.wrapperPrefix = wrapper;
        m_findings.push_back(Finding::error(Code::WrapperPrefix,
                                            say("The names of the layers start with “%1”, where loaders expect “%2”. "
                                                "They find none of the weights, "
                                                "and no config can change that.",
                                                whole, root.empty() ? m_family.roots.back() : root),
                                            isOnAll ? say("Save a copy without the prefix “%1”.", wrapper)
                                                    : say("Unwrap the model, and save it again."))
                                 .offering(isOnAll ? Action(action::StripPrefix{}) : Action()));
        return root;
    }

    /// Names prove the type where no other is known to share them, and the config does not name one that may.
    void proveType(Proofs& proofs, const LlmConfig& config) const
    {
        const LlmFamily::Type& type = m_family.types.front();
        const Json& stated = valueAt(config.implied, "model_type");
        const bool lacksTensors = std::ranges::count(m_findings, Code::MissingTensor, &Finding::code) > 0;
        if (m_family.types.size() > 1 || !m_structure.namesAreComplete() || m_structure.unexpectedCount() > 0 ||
            lacksTensors || (stated.is_string() && stated != type.name))
            return;
        proofs.claims["model_type"] = {type.name, Origin::Proven,
                                       say("Of the known types, only %1 has these tensor names.", type.name)};
        if (!m_isBackbone && !config.implied.contains("auto_map")) {
            proofs.claims["architectures"] = {Json::array({type.architecture}), Origin::Proven,
                                              say("It is the class of %1 that has these tensors.", type.name)};
        }
    }

    LlmFamily m_family;
    std::string m_root;
    Structure m_structure;
    Proofs m_proofs;
    bool m_isBackbone = false;
};

/// Whether a query norm spans all heads at once. Some families differ in nothing else.
bool hasWideQueryNorm(const WeightSet& weights)
{
    std::set<std::uint64_t> norms;
    std::set<std::uint64_t> projections;
    for (const Weight& weight : weights.all()) {
        if (!weight.shape.empty() && weight.name.ends_with(".q_norm.weight"))
            norms.insert(weight.shape.front());
        else if (!weight.shape.empty() && weight.name.ends_with(".q_proj.weight"))
            projections.insert(weight.shape.front());
    }
    return std::ranges::find_first_of(norms, projections) != norms.end();
}

bool hasGptq(const WeightSet& weights)
{
    return std::ranges::any_of(weights.quantised().schemes(),
                               [](const SchemeUse& use) { return use.scheme.format == QuantFormat::Gptq; });
}

/// GPT-2 stores its projections with the input first. GPT-BigCode has the same names, and GPTQ turns the axes too.
bool hasInputFirst(const WeightSet& weights)
{
    return std::ranges::any_of(weights.all(), [](const Weight& weight) {
        return weight.name.ends_with(".c_attn.weight") && weight.shape.size() == 2 && weight.shape[0] < weight.shape[1];
    });
}

} // namespace

std::unique_ptr<Model> recogniseLanguageModel(const Checkpoint& checkpoint, const WeightSet& weights)
{
    const Json table = parseResource("models/signatures.json");
    const NamePatterns& names = weights.patterns();
    if (!fitsSignature(names, table["decoder"]))
        return nullptr;
    const bool isMultimodal = fitsSignature(names, table["multimodal"]);
    for (const Json& row : table["families"]) {
        expectKeys(row, "family all any none multimodal wideNorm inputFirst gptq variant");
        if (row.contains("multimodal") != isMultimodal || !fitsSignature(names, row) ||
            (row.contains("wideNorm") && row["wideNorm"] != hasWideQueryNorm(weights)) ||
            (row.contains("inputFirst") && !hasInputFirst(weights)) || (row.contains("gptq") && !hasGptq(weights)))
            continue;
        LlmFamily family = LlmFamily::load(stringOf(row["family"]), stringOf(valueAt(row, "variant")));
        auto model = std::make_unique<LanguageModel>(std::move(family), checkpoint, weights);
        return model->isForeign(weights) ? nullptr : std::move(model);
    }
    return nullptr;
}

Identity describeOtherModel(const WeightSet& weights)
{
    if (weights.all().empty())
        return {.title = say("Unreadable checkpoint")};
    NamePatterns names;
    for (const std::string& pattern : weights.patterns().all())
        names.add('.' + lowerCase(weights.prefix() + pattern));
    const Json table = parseResource("models/signatures.json");
    const Json& rows = table["others"];
    const auto row = std::find_if(rows.begin(), rows.end(), [&](const Json& one) { return fitsSignature(names, one); });
    return {.title = row == rows.end() ? say("Checkpoint") : say(stringOf(row->at("title"))),
            .advice = say("It is neither a drafter nor a language model of a family that Shapewright knows. Use the "
                          "config that came with it.")};
}

Result<Target> targetFromWeights(const Model& model, const Catalogue& catalogue, const std::string& name)
{
    if (model.identity().kind != "llm") {
        return fail(Finding::error(Code::BadTarget,
                                   say("The target %1 has no config.json, and its weights (%2) are not those of a "
                                       "known language model.",
                                       name, model.identity().title),
                                   say("Download its config.json, or give the name of a known model."))
                        .inFile(name));
    }
    const Resolution resolution = model.resolve({}, catalogue);
    Json config = Json::object();
    for (const Field& field : resolution.fields) {
        if (field.isUsed && field.effective.isCertain())
            config[field.key()] = field.effective.value;
    }
    if (const Json& inner = valueAt(resolution.facts, "text_model_type");
        config.contains("model_type") && inner.is_string())
        config["model_type"] = inner;
    return Target::fromConfig(config, name);
}

} // namespace sw
