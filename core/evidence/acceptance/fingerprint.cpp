#include "core/evidence/acceptance/fingerprint.h"

#include "core/formats/format.h"

#include <cmath>

namespace sw {

namespace {

constexpr std::size_t kSampledMatrices = 8;
constexpr std::size_t kSampledValues = 64;

Result<Checkpoint> weightsOf(const Target& target, const Job& job)
{
    // Opening is a small part of the job, so its progress would show the job as done.
    return target.folder.isValid() ? orIfUnusable(openCheckpoint(target.folder, {job.stop})) : Checkpoint();
}

bool canBeSampled(const Tensor& tensor)
{
    return isKind(tensor.dtype, DTypeKind::Float) && tensor.shape.size() == 2 &&
           tensor.elements() >= 2 * kSampledValues;
}

Result<std::vector<float>> sampleOf(const TensorStore& store, const Tensor& tensor, const Job& job)
{
    return orIfUnusable(store.readFloats(tensor, tensor.elements() / 2, kSampledValues, job));
}

/// A copy in another dtype rounds each value, to 8 bits at worst.
bool differs(const Json& recorded, const std::vector<float>& values)
{
    for (std::size_t index = 0; recorded.is_array() && index < std::min(recorded.size(), values.size()); ++index) {
        if (recorded[index].is_number() &&
            std::abs(recorded[index].get<float>() - values[index]) > std::abs(values[index]) / 128 + 1e-6F)
            return true;
    }
    return false;
}

} // namespace

Result<Json> fingerprintOf(const Target& target, const Job& job)
{
    SW_TRY_VALUE(weights, weightsOf(target, job));
    std::vector<const Tensor*> matrices;
    for (const Tensor& tensor : weights.tensors) {
        if (canBeSampled(tensor))
            matrices.push_back(&tensor);
    }
    const TensorStore store(weights);
    Json fingerprint = Json::object();
    for (std::size_t index = 0; index < matrices.size(); index += divideUp(matrices.size(), kSampledMatrices)) {
        SW_TRY_VALUE(values, sampleOf(store, *matrices[index], job));
        fingerprint[matrices[index]->name] = values;
    }
    return fingerprint;
}

Finding otherRecording(const Recording& recording, const Text& cause)
{
    return Finding::error(Code::OtherRecording,
                          sentences({say("%1 is a recording of another target, %2.", recording.file().source.text(),
                                         recording.target()->name),
                                     cause}),
                          say("Record the model that this drafter drafts for."))
        .inFile(recording.file().source.name());
}

Result<void> checkRecordedTarget(const Recording& recording, const Target& target, const Job& job)
{
    const Target& recorded = *recording.target();
    if (!target.hasSizesOf(recorded))
        return fail(otherRecording(recording, say("%1 has other sizes.", target.name)));
    SW_TRY_VALUE(weights, weightsOf(target, job));
    const TensorStore store(weights);
    for (const auto& [name, sample] : valueAt(recording.description(), "target.fingerprint").items()) {
        const Tensor* tensor = weights.find(name);
        SW_TRY_VALUE(values, tensor && canBeSampled(*tensor) ? sampleOf(store, *tensor, job) : std::vector<float>());
        // A sparse stand-in for the weights says nothing.
        if (std::ranges::count(values, 0.0F) < std::ssize(values) && differs(sample, values))
            return fail(
                otherRecording(recording, say("%1 has the same sizes, but other values in %2.", target.name, name)));
    }
    return {};
}

} // namespace sw
