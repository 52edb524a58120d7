#include "core/checkpoint/roles/role.h"

#include "core/base/strings.h"
#include "core/checkpoint/roles/namepatterns.h"

#include <algorithm>
#include <array>

namespace sw {

namespace {

struct RoleNames {
    std::string_view stable;
    Text label;
};

const std::array<RoleNames, kRoleCount> kRoleNames = {{
    {"embedding", say("embedding")},
    {"attention", say("attention")},
    {"linear-attention", say("linear attention")},
    {"mlp", say("MLP")},
    {"expert", say("expert")},
    {"router", say("router")},
    {"norm", say("norm")},
    {"fusion", say("fusion")},
    {"head", say("head")},
    {"convolution", say("convolution")},
    {"vision", say("vision")},
    {"adapter", say("adapter")},
    {"other", say("other")},
}};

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
    return kRoleNames[static_cast<std::size_t>(role)].stable;
}

Text roleLabel(Role role)
{
    return kRoleNames[static_cast<std::size_t>(role)].label;
}

std::optional<Role> parseRole(std::string_view name)
{
    const auto* found = std::ranges::find(kRoleNames, name, &RoleNames::stable);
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
        const auto rule =
            std::ranges::find_if(rules, [&](const auto& one) { return patternHoldsAny(dotted, one.parts); });
        roleOfPattern.push_back(rule == rules.end() ? Role::Other : rule->role);
    }

    std::vector<Role> roles;
    roles.reserve(tensors.size());
    for (const std::uint32_t pattern : patternOfTensor)
        roles.push_back(roleOfPattern[pattern]);
    return roles;
}

} // namespace sw
