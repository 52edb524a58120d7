#include "core/inference/headerevidence.h"

#include "core/base/strings.h"

namespace sw {

Claim tyingByStorage(const Checkpoint& checkpoint, std::span<const Role> roles)
{
    // The head and the embedding of a prediction layer have its number in their names.
    const auto sharing = [&](Role role) {
        std::vector<const Tensor*> found;
        for (std::size_t index = 0; index < roles.size() && found.size() < 8; ++index) {
            const Tensor& tensor = checkpoint.tensors[index];
            if (tensor.sharesStorage && roles[index] == role && tensor.shape.size() == 2 &&
                findDigit(tensor.name, 0) == tensor.name.size())
                found.push_back(&tensor);
        }
        return found;
    };
    for (const Tensor* head : sharing(Role::Head)) {
        for (const Tensor* embedding : sharing(Role::Embedding)) {
            if (areTied(*head, *embedding))
                return {true,
                        Origin::Proven,
                        say("%1 and %2 are saved as one storage.", head->name, embedding->name),
                        {head->name, embedding->name}};
        }
    }
    return {};
}

std::optional<Observation> identityByListing(const Checkpoint& checkpoint, const Catalogue& catalogue)
{
    const FileInfo* entry = checkpoint.files.size() == 1 ? checkpoint.entry(checkpoint.files.front().name) : nullptr;
    const KnownDrafter* known = entry ? catalogue.findBySha256(entry->sha256) : nullptr;
    if (!known)
        return std::nullopt;
    return Observation{
        .probe = "listing",
        .findings = {Finding::note(Code::HashKnown, say("The Hub lists the SHA-256 of %1 for this file.", known->name))
                         .inFile(entry->name)},
        .identifiedAs = known->name};
}

} // namespace sw
