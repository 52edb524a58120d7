#pragma once

#include "core/checkpoint/checkpoint.h"
#include "core/checkpoint/roles/role.h"

namespace sw {

/// Which tensors to show: those that pass every word, in any case, and have one of the roles. A word is part of a name,
/// a glob, or one of `re:`, `dtype:`, `shape:` and `shard:`; `docs/using/cli.md` has the forms.
class TensorFilter {
public:
    TensorFilter() = default;
    /// No roles means all roles. It fails with `usage` for a word that no tensor could pass.
    static Result<TensorFilter> parse(std::string_view words, std::span<const WeightFile> files, RoleSet roles = {});

    /// No tensor passes it.
    static TensorFilter ofNothing();

    bool isEmpty() const { return m_parts.empty() && m_tests.empty() && m_roles.none(); }
    bool accepts(const Tensor& tensor, Role role) const;
    /// The indices of those that pass.
    std::vector<std::size_t> select(std::span<const Tensor> tensors, std::span<const Role> roles) const;

private:
    /// In lower case.
    std::vector<std::string> m_parts;
    std::vector<std::function<bool(const Tensor&)>> m_tests;
    RoleSet m_roles;
};

} // namespace sw
