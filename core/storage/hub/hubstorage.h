#pragma once

#include "core/storage/locator.h"

namespace sw {

/// For the addresses of `HubAddress`. Each `locate` lists the model anew, and all its reads are of that commit.
/// In offline mode it gives the model's place in the user's cache.
std::shared_ptr<Scheme> hubScheme();

} // namespace sw
