#include "core/inference/overview/fit.h"

#include "core/base/strings.h"

#include <charconv>

namespace sw {

namespace {

/// vLLM's default for gpu_memory_utilization.
constexpr std::uint64_t kUsablePercent = 90;

/// "Qwen3.5-35B-A3B" has 35 billion.
std::optional<double> billionsInName(const std::string& name)
{
    const std::string lower = lowerCase(name.substr(name.rfind('/') + 1));
    for (const std::string_view word : split(lower, "-_ ")) {
        double number = 0;
        const char* const end =
            std::from_chars(word.data(), word.data() + word.size(), number, std::chars_format::fixed).ptr;
        if (number > 0 && number < 1e5 && end + 1 == word.data() + word.size() && (*end == 'b' || *end == 'm'))
            return *end == 'b' ? number : number / 1000;
    }
    return std::nullopt;
}

Figure weightsFromName(const std::string& name)
{
    const auto billions = billionsInName(name);
    if (!billions)
        return {.basis = {Origin::Unknown},
                .assumptions = say("Their size is not known. Enter it, or choose the target's folder.")};
    const std::string lower = lowerCase(name);
    const int bits = contains(lower, "fp4") || contains(lower, "int4") ? 4 : contains(lower, "fp8") ? 8 : 16;
    return {static_cast<std::uint64_t>(*billions * 1e9 * bits / 8),
            {Origin::Guess},
            say("Guessed from the name: %1 billion parameters at %2 bits.", formatNumber(*billions), bits)};
}

} // namespace

Footprint footprintOf(const Overview& overview, const Fields& fields)
{
    const bool isLatent =
        !overview.stacks.empty() && overview.stacks.front().layers.front().attention == AttentionKind::Latent;
    const std::int64_t heads = isLatent ? 1 : integerOf(effectiveValue(fields, "num_key_value_heads")).value_or(0);
    return {overview.weightBytes, overview.cacheBytes, static_cast<std::uint64_t>(std::max<std::int64_t>(heads, 0))};
}

Footprint footprintOf(const Target& target, std::uint64_t context)
{
    const auto size = [&](const char* key) -> std::uint64_t {
        return std::max<std::int64_t>(integerOf(valueAt(target.values, key)).value_or(0), 0);
    };
    const std::uint64_t heads = size("num_attention_heads");
    Footprint footprint{
        weightsFromName(target.title()),
        {.basis = {Origin::Unknown}, .assumptions = say("Its size is not known. Choose the target's folder.")},
        size("num_key_value_heads") > 0 ? size("num_key_value_heads") : heads,
        true};
    if (heads == 0)
        return footprint;
    std::uint64_t bytes = 2 * sizeof(std::uint16_t);
    for (const std::uint64_t factor : {size("num_hidden_layers"), footprint.keyValueHeads, context,
                                       size("head_dim") > 0 ? size("head_dim") : size("hidden_size") / heads})
        bytes = saturatingProduct(bytes, factor);
    footprint.cache = {bytes,
                       {Origin::Guess},
                       say("At most this: every layer is taken to keep every token. Sliding, linear and latent "
                           "attention need far less. Choose the target's folder for a closer figure.")};
    return footprint;
}

Text Fit::answer() const
{
    if (isInDoubt)
        return say("It may not fit: it could need up to %1, and %2 can be used. The target's folder would give closer "
                   "figures.",
                   formatBytes(needed), formatBytes(available));
    if (!fits())
        return isComplete ? say("It does not fit: it needs about %1, and %2 can be used.", formatBytes(needed),
                                formatBytes(available))
                          : say("It does not fit: it needs more than %1, and %2 can be used.", formatBytes(needed),
                                formatBytes(available));
    if (!isComplete)
        return say("Not known yet: what is known takes %1 of the %2 that can be used.", formatBytes(needed),
                   formatBytes(available));
    return say("It should fit: about %1 of the %2 that can be used. Most requests at once: %3.", formatBytes(needed),
               formatBytes(available), formatExact(mostRequests));
}

Fit estimateFit(std::span<const Footprint> models, const Deployment& deployment)
{
    Fit fit{.available = saturatingProduct(deployment.gpuBytes / 100 * kUsablePercent, deployment.gpus)};
    std::uint64_t weights = 0;
    std::uint64_t eachRequest = 0;
    std::uint64_t rough = 0;
    for (const Footprint& model : models) {
        const std::uint64_t copies = model.keyValueHeads == 0 ? 1 : divideUp(deployment.gpus, model.keyValueHeads);
        const std::uint64_t cache =
            saturatingProduct(model.cache.value.value_or(0) / (deployment.hasEightBitCache ? 2 : 1), copies);
        fit.parts.push_back({model.weights.value.value_or(0), saturatingProduct(cache, deployment.concurrency)});
        fit.isComplete = fit.isComplete && model.weights.value && model.cache.value;
        weights = saturatingSum(weights, fit.parts.back().weights);
        eachRequest = saturatingSum(eachRequest, cache);
        const auto roughly = [&](const Figure& figure, std::uint64_t bytes) {
            return model.isRough && figure.basis.origin == Origin::Guess ? bytes : 0;
        };
        rough = saturatingSum(rough, saturatingSum(roughly(model.weights, fit.parts.back().weights),
                                                   roughly(model.cache, fit.parts.back().cache)));
    }
    fit.needed = saturatingSum(weights, saturatingProduct(eachRequest, deployment.concurrency));
    fit.isInDoubt = !fit.fits() && fit.needed - std::min(rough, fit.needed) <= fit.available;
    fit.mostRequests = eachRequest == 0 ? 0 : (fit.available - std::min(weights, fit.available)) / eachRequest;
    fit.assumptions =
        sentences({say("An estimate. The engine uses %1% of each GPU, and every request fills its context. Activations "
                       "and CUDA graphs take a few GiB more.",
                       kUsablePercent),
                   deployment.gpus > 1
                       ? say("Weights are split evenly. The cache is repeated where there are more GPUs than KV heads.")
                       : Text()});
    return fit;
}

} // namespace sw
