#include "core/storage/locator.h"

#include "core/storage/example/examplestorage.h"
#include "core/storage/hub/hubstorage.h"
#include "core/storage/local/localstorage.h"
#include "core/storage/ssh/sshstorage.h"

#include <algorithm>

namespace sw {

// The first scheme that claims a path gets it, and the local one claims all.
Locator::Locator(const LoginPrompts& prompts)
    : m_schemes{exampleScheme(), hubScheme(), sshScheme(prompts), localScheme()}
{
}

Scheme& Locator::schemeOf(const std::string& path) const
{
    return **std::ranges::find_if(m_schemes, [&](const auto& scheme) { return scheme->claims(path); });
}

} // namespace sw
