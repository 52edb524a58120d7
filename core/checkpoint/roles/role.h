#pragma once

#include "core/checkpoint/tensor.h"

#include <bitset>

namespace sw {

enum class Role : std::uint8_t {
    Embedding,
    Attention,
    LinearAttention,
    Mlp,
    Expert,
    Router,
    Norm,
    Fusion,
    Head,
    Convolution,
    Vision,
    Adapter,
    Other,
};

constexpr std::size_t kRoleCount = static_cast<std::size_t>(Role::Other) + 1;
using RoleSet = std::bitset<kRoleCount>;

/// The stable name, as in JSON.
std::string_view roleName(Role role);
Text roleLabel(Role role);
std::optional<Role> parseRole(std::string_view name);

/// One role for each tensor, by the rules of `resources/roles.json`.
std::vector<Role> assignRoles(std::span<const Tensor> tensors);

} // namespace sw
