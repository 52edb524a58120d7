#include "core/checkpoint/tree/tensorfilter.h"

#include "core/base/strings.h"

#include <algorithm>

namespace sw {

namespace {

bool hasUpperCase(std::string_view name)
{
    // No early exit, so that the loop becomes vector code.
    unsigned found = 0;
    for (const char c : name)
        found |= static_cast<unsigned char>(c - 'A') < 26;
    return found != 0;
}

} // namespace

TensorFilter::TensorFilter(std::string_view words, RoleSet roles) : m_roles(roles)
{
    for (const std::string_view word : split(words, " \t"))
        m_words.push_back(lowerCase(word));
}

bool TensorFilter::accepts(std::string_view name, Role role) const
{
    if (m_roles.any() && !m_roles[static_cast<std::size_t>(role)])
        return false;
    return std::ranges::all_of(m_words, [&](const std::string& word) {
        return contains(name, word) || (hasUpperCase(name) && contains(lowerCase(name), word));
    });
}

} // namespace sw
