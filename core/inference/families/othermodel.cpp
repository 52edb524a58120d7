#include "core/base/strings.h"
#include "core/inference/families/drafters/drafterclass.h"
#include "core/inference/families/families.h"
#include "core/inference/families/llm/llmfamily.h"

#include <algorithm>

namespace sw {
namespace {

Identity identityOfOther(const WeightSet& weights)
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

/// A checkpoint of no known family. Its config can still be wrong, by naming one.
class OtherModel final : public Model {
public:
    OtherModel(const Checkpoint& checkpoint, const WeightSet& weights)
        : Model(identityOfOther(weights)),
          // Mistral's own format has other names, and its loaders read params.json. MLX renames and transposes.
          m_ownsConfig(checkpoint.isWhole() && !checkpoint.tensors.empty() && checkpoint.others.empty() &&
                       !checkpoint.entry("params.json") &&
                       valueAt(checkpoint.files.front().details.metadata, "format") != "mlx")
    {
    }

    Resolution resolve(const Context& context, const Catalogue& /*catalogue*/) const override
    {
        const Json& config = context.configContent();
        // Code of its own, or a quantiser's, may load tensors that we cannot read.
        if (!m_ownsConfig || config.contains("auto_map") || config.contains("quantization_config") ||
            config.contains("quantization"))
            return {};
        const Json& classes = valueAt(config, "architectures");
        if (classes.is_array() && classes.size() == 1 && !LlmFamily::typeOfClass(classes.front()).empty())
            return {.findings = {
                        classCannotLoad(context.config()->location.name(), stringOf(classes.front()), m_identity)}};
        return {.findings = checkClassOfUnaudited(m_identity, context)};
    }

private:
    bool m_ownsConfig;
};

} // namespace

std::unique_ptr<Model> describeOtherModel(const Checkpoint& checkpoint, const WeightSet& weights)
{
    return std::make_unique<OtherModel>(checkpoint, weights);
}

} // namespace sw
