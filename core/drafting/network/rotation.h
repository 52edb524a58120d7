#pragma once

#include "core/base/json/json.h"
#include "core/base/result.h"
#include "core/drafting/network/matrix.h"

namespace sw {

/// RoPE for one base, with the scaling and the pairing that the fields ask for.
class Rotation {
public:
    /// Fails for a kind of scaling that we do not compute.
    static Result<void> check(const Json& fields);

    Rotation(const Json& fields, double base, std::size_t headSize, std::size_t positions);

    void apply(std::span<float> heads, std::size_t position) const;

private:
    Matrix m_angles;
    bool m_pairsHalves;
};

} // namespace sw
