#include "core/inference/families/families.h"

#include "core/base/strings.h"
#include "core/inference/families/llm/llmaudit.h"
#include "core/inference/families/llm/llmresolver.h"
#include "core/inference/families/quantisation/packedmodules.h"
#include "core/inference/families/quantisation/quantfield.h"

#include <algorithm>

namespace sw {

namespace {

/// What stands before the language model's own layers, apart from what the weights have already taken off.
std::optional<std::string> rootBefore(const WeightSet& weights, std::string_view stack)
{
    for (const Weight& weight : weights.all()) {
        const std::size_t at = weight.name.find(stack);
        const std::string_view root = weight.name.substr(0, at);
        const auto isInRoot = [&](const char* part) { return contains(root, part); };
        if (at != std::string_view::npos && (root.empty() || root.ends_with('.')) &&
            std::ranges::none_of(std::array{"vision", "visual", "audio", "mtp"}, isInRoot))
            return std::string(root);
    }
    return std::nullopt;
}

std::string rootOf(const WeightSet& weights, const TensorLayout& layout)
{
    const std::string& stack = layout.stacks.front().first;
    std::optional<std::string> root = rootBefore(weights, stack);
    for (const auto& [alias, spelling] : layout.aliases) {
        if (!root && spelling == stack && alias.starts_with('^'))
            root = rootBefore(weights, std::string_view(alias).substr(1));
    }
    return root.value_or("");
}

class LanguageModel final : public Model {
public:
    LanguageModel(LlmFamily family, const Checkpoint& checkpoint, const WeightSet& weights)
        : Model({.kind = "llm",
                 .family = family.name,
                 .title = family.title,
                 .parametersTitle = say("Model parameters")}),
          m_family(std::move(family)), m_checkpoint(checkpoint), m_root(rootOf(weights, m_family.layout)),
          m_structure(m_family.layout, weights, m_root), m_proofs(Proofs::from(m_structure, m_family.fields))
    {
        m_findings = m_structure.check(m_identity.title);
        if (m_proofs.proves(m_family.layout.stacks.front().second))
            m_identity.layerCount = m_structure.layerCount();
        const std::string ownRoot = separateWrapper(weights.prefix());
        m_survey = ModuleSurvey::of(checkpoint, weights, m_identity.wrapperPrefix);
        addQuantisationField(m_survey, false, m_family.fields, m_proofs);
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
        const auto odd = std::ranges::count_if(layers, [](const auto& layer) { return layer.unexpectedCount > 0; });
        return layers.empty() || (odd > 1 && 2 * static_cast<std::size_t>(odd) > layers.size()) ||
               3 * m_structure.unexpectedCount() > weights.all().size();
    }

    Resolution resolve(const Context& context, const Catalogue& /*catalogue*/) const override
    {
        const LlmConfig config = LlmConfig::read(m_family, context, hasOnlyClass());
        LlmResolver resolver(
            {m_family.fields, m_proofs, m_structure.solver(), context, nullptr, config.implied, config.describesModel},
            m_family);
        Resolution resolution;
        resolution.fields = resolver.resolve(resolution.findings);
        resolution.facts = resolver.facts();
        if (context.config())
            append(resolution.findings, auditLlmConfig(m_family, config, resolver, resolution.fields));
        if (m_structure.namesAreComplete() && m_checkpoint.others.empty())
            append(resolution.findings, checkPredictionLayers(resolution.fields, m_proofs));
        append(resolution.findings, checkPackedModules(m_survey, resolution, context.choices.engine));
        if (context.inputs.vocabulary)
            append(resolution.findings, checkTokenizer(*context.inputs.vocabulary, m_proofs, resolution.fields));
        return resolution;
    }

    Result<Json> compose(const Resolution& resolution, const Json& existing) const override
    {
        return composeLlmConfig(m_family, resolution, existing);
    }

    Json unknownKeysOf(const Json& config) const override { return keysUnknownTo(m_family, config); }

    bool isOfPredictionLayer(const Tensor& tensor) const override
    {
        std::string pattern;
        std::vector<std::uint64_t> numbers;
        patternOf(tensor.name, pattern, &numbers);
        const std::string ownStack = m_root + m_family.layout.stacks.front().first + '#';
        return withoutRoots(pattern).starts_with("mtp.") ||
               (withoutRoots(pattern).starts_with(withoutRoots(ownStack)) &&
                numbers.front() >= m_structure.layerCount());
    }

    Text explain(const std::string& tensor, const Resolution& resolution) const override
    {
        return explainTensor(m_structure, tensor, resolution.fields);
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

    /// Whether the tensors are exactly those of the one class that the family has.
    bool hasOnlyClass() const
    {
        return m_family.types.size() == 1 && m_structure.namesAreComplete() && m_structure.unexpectedCount() == 0 &&
               !m_isBackbone && std::ranges::count(m_findings, Code::MissingTensor, &Finding::code) == 0;
    }

    LlmFamily m_family;
    const Checkpoint& m_checkpoint;
    std::string m_root;
    Structure m_structure;
    Proofs m_proofs;
    ModuleSurvey m_survey;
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
/// Fused experts are stored either way round.
bool hasInputFirst(const WeightSet& weights)
{
    const auto shapeOf = [&](std::string_view ending, std::size_t axes) {
        const auto found = std::ranges::find_if(weights.all(), [&](const Weight& weight) {
            return weight.shape.size() == axes && weight.name.ends_with(ending);
        });
        return found == weights.all().end() ? std::span<const std::uint64_t>() : found->shape;
    };
    const auto up = shapeOf(".experts.gate_up_proj", 3);
    const auto down = shapeOf(".experts.down_proj", 3);
    if (!up.empty() && !down.empty())
        return up[1] == down[2] && up[2] == 2 * down[1];
    return std::ranges::any_of(weights.all(), [](const Weight& weight) {
        return weight.name.ends_with(".c_attn.weight") && weight.shape.size() == 2 && weight.shape[0] < weight.shape[1];
    });
}

/// MLX stores a convolution's input channels last: one where each channel is filtered alone, three for an image.
bool hasMlxKernels(const WeightSet& weights)
{
    return std::ranges::any_of(weights.all(), [](const Weight& weight) {
        const std::uint64_t channels = weight.shape.size() == 3 ? 1 : 3;
        return weight.shape.size() > 2 && contains(weight.name, "conv") && weight.shape.back() == channels &&
               weight.shape[1] != channels;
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
        expectKeys(row, "family all any none multimodal wideNorm mlxKernels inputFirst gptq variant");
        if (row.contains("multimodal") != isMultimodal || !fitsSignature(names, row) ||
            (row.contains("wideNorm") && row["wideNorm"] != hasWideQueryNorm(weights)) ||
            (row.contains("mlxKernels") && row["mlxKernels"] != hasMlxKernels(weights)) ||
            (row.contains("inputFirst") && !hasInputFirst(weights)) || (row.contains("gptq") && !hasGptq(weights)))
            continue;
        LlmFamily family = LlmFamily::load(stringOf(row["family"]), stringOf(valueAt(row, "variant")));
        auto model = std::make_unique<LanguageModel>(std::move(family), checkpoint, weights);
        return model->isForeign(weights) ? nullptr : std::move(model);
    }
    return nullptr;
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

    return Target::fromConfig(config, name);
}

} // namespace sw
