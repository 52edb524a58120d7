#pragma once

#include "core/inference/model.h"

namespace sw {

/// A name that `architectures` may have: one row of `resources/drafter-classes.json`.
struct DrafterClass {
    enum class Role {
        /// The name that an export writes.
        Usual,
        /// Another name for the same code.
        Alias,
        /// Code of its own that reads the family's keys, and may read more.
        Close,
        /// Code of its own whose keys we do not know.
        Other,
    };

    std::string name;
    Role role = Role::Usual;
    /// The families whose tensors it loads, where `when` holds.
    std::vector<std::string> families;
    Json when;
    /// The main engines that have it.
    std::vector<std::string> engines;

    bool loads(const std::string& family, const Json& facts) const;
    bool isIn(const Engine& engine) const;
    bool hasOwnCode() const { return role >= Role::Close; }
};

/// The class that a value of `architectures` names; null if no engine has it.
const DrafterClass* findDrafterClass(const Json& architectures);
/// The first class for a family's tensors; null if there is none.
const DrafterClass* classOfFamily(const std::string& family);

/// The error for a config that names a class for other tensors.
Finding classCannotLoad(const std::string& file, const std::string& name, const Identity& identity);
/// For a checkpoint that we do not audit: an error if its config names a class that is for another kind of drafter.
Findings checkClassOfUnaudited(const Identity& identity, const Context& context);

} // namespace sw
