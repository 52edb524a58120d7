#include "core/roles/role.h"

#include "core/base/strings.h"
#include "core/json/json.h"
#include "core/roles/namepatterns.h"

#include <algorithm>
#include <array>

namespace sw {

namespace {

constexpr std::array<std::string_view, kRoleCount> kRoleNames = {
    "embedding", "attention", "linear-attention", "mlp",    "expert",  "router", "norm",
    "fusion",    "head",      "convolution",      "vision", "adapter", "other",
};

struct RoleRule {
    Role role;
    std::vector<std::string> parts;
    /// If not empty, the rule holds only in a checkpoint where some name has one of these.
    std::vector<std::string> beside;
};

const std::vector<RoleRule>& roleRules()
{
    static const auto rules = [] {
        std::vector<RoleRule> parsed;
        const Json table = parseResource("roles.json");
        for (const Json& rule : table["rules"]) {
            parsed.push_back({parseRole(stringOf(rule["role"])).value(), stringsOf(rule["names"]),
                              stringsOf(valueAt(rule, "beside"))});
        }
        return parsed;
    }();
    return rules;
}

} // namespace

std::string_view roleName(Role role)
{
    return kRoleNames[static_cast<std::size_t>(role)];
}

Text roleLabel(Role role)
{
    switch (role) {
    case Role::Embedding: return say("embedding");
    case Role::Attention: return say("attention");
    case Role::LinearAttention: return say("linear attention");
    case Role::Mlp: return say("MLP");
    case Role::Expert: return say("expert");
    case Role::Router: return say("router");
    case Role::Norm: return say("norm");
    case Role::Fusion: return say("fusion");
    case Role::Head: return say("head");
    case Role::Convolution: return say("convolution");
    case Role::Vision: return say("vision");
    case Role::Adapter: return say("adapter");
    case Role::Other: break;
    }
    return say("other");
}

std::optional<Role> parseRole(std::string_view name)
{
    const auto* found = std::ranges::find(kRoleNames, name);
    return found == kRoleNames.end() ? std::nullopt : std::optional(static_cast<Role>(found - kRoleNames.begin()));
}

std::vector<Role> assignRoles(std::span<const Tensor> tensors)
{
    NamePatterns patterns;
    std::vector<std::uint32_t> patternOfTensor;
    patternOfTensor.reserve(tensors.size());
    for (const Tensor& tensor : tensors)
        patternOfTensor.push_back(patterns.add(tensor.name));

    std::vector<RoleRule> rules = roleRules();
    std::erase_if(rules, [&](const RoleRule& rule) {
        return !rule.beside.empty() &&
               std::ranges::none_of(rule.beside, [&](const std::string& part) { return patterns.anyHolds(part); });
    });
    std::vector<Role> roleOfPattern;
    for (const std::string& pattern : patterns.all()) {
        const std::string dotted = '.' + lowerCase(pattern) + '.';
        const auto rule = std::ranges::find_if(rules, [&](const RoleRule& candidate) {
            return std::ranges::any_of(candidate.parts,
                                       [&](const std::string& part) { return patternHolds(dotted, part); });
        });
        roleOfPattern.push_back(rule == rules.end() ? Role::Other : rule->role);
    }

    std::vector<Role> roles;
    roles.reserve(tensors.size());
    for (const std::uint32_t pattern : patternOfTensor)
        roles.push_back(roleOfPattern[pattern]);
    return roles;
}

} // namespace sw
