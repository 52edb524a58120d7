#pragma once

#include "core/checkpoint/checkpoint.h"
#include "core/checkpoint/roles/role.h"
#include "core/inference/catalogue/catalogue.h"
#include "core/inference/evidence.h"

// What a probe would learn by reading the weights, where the format or the storage tells it for nothing.
namespace sw {

/// `tie_word_embeddings`, if the head and the embedding are stored as one; otherwise unknown.
Claim tyingByStorage(const Checkpoint& checkpoint, std::span<const Role> roles);

/// Which known drafter this is, if the storage's listing gives the SHA-256 of one.
std::optional<Observation> identityByListing(const Checkpoint& checkpoint, const Catalogue& catalogue);

} // namespace sw
