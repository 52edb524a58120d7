#pragma once

#include "core/checkpoint/roles/role.h"

namespace sw {

/// Which tensors to show: those with every word in their name, in any case, and with one of the roles.
class TensorFilter {
public:
    TensorFilter() = default;
    /// No roles means all roles.
    explicit TensorFilter(std::string_view words, RoleSet roles = {});

    bool isEmpty() const { return m_words.empty() && m_roles.none(); }
    bool accepts(std::string_view name, Role role) const;

private:
    std::vector<std::string> m_words;
    RoleSet m_roles;
};

} // namespace sw
