#pragma once

#include "core/inference/fields/field.h"
#include "core/inference/shapes/structure.h"

namespace sw {

/// What the tensors alone say. Its claims are proven, or guesses where tensors disagree or may be missing.
struct Proofs {
    std::map<std::string, Claim> claims;
    /// The claimed values and every solved size by key, and the stored groups under `has`. Where each layer's kind is
    /// known: a list of them for each choice under `kinds`, and for each kind its layers under `layers`, their number
    /// under `count` and, if they all come first, that number under `leading`.
    Json facts;

    /// Sizes, layer counts, `dtype` and whatever the specs' own proof rules give.
    static Proofs from(const Structure& structure, const std::vector<FieldSpec>& specs);

    bool proves(const std::string& key) const;
    /// Null unless the key is proven.
    const Json& provenValue(const std::string& key) const;
};

/// A tensor's shape in terms of the fields, and its purpose. Empty if the layout lacks it.
Text explainTensor(const Structure& structure, const std::string& tensor, const Fields& fields);

} // namespace sw
