#pragma once

#include "core/checkpoint/checkpoint.h"
#include "core/inference/packing/packing.h"

#include <array>

namespace sw {

/// The name under which a writer stores a module's codes.
enum class CodesName : std::uint8_t {
    Weight,
    QWeight,
    WeightPacked,
    Blocks,
    /// The parameter's own name, as for fused experts.
    Bare,
};

struct CodesSpelling {
    /// The name without its ending.
    std::string_view module;
    CodesName kind = CodesName::Bare;

    static CodesSpelling of(std::string_view tensorName);
    /// Whether the unquantised model stores it under the same name.
    bool isLogical() const { return kind == CodesName::Weight || kind == CodesName::Bare; }
    std::string logicalName() const;
};

/// The tensors of one quantised module.
struct ModuleTensors {
    CodesSpelling spelling;
    std::array<const Tensor*, kQuantPartCount> parts{};
    /// All but the codes.
    std::vector<const Tensor*> companions;

    const Tensor* operator[](QuantPart part) const { return parts[static_cast<std::size_t>(part)]; }
    const Tensor& codes() const { return *parts.front(); }
    /// Under whichever name it is stored; null without one.
    const Tensor* scale() const;

    /// Gathers the module whose codes are `tensors[index]`, and tells whether there is one. `tensors` is in natural
    /// order.
    bool gather(std::span<const Tensor> tensors, std::size_t index);
};

/// The dtype in which a tensor's bytes are meaningful: the stored one, unless that is only a container for another.
DType valueDType(const Checkpoint& checkpoint, const Tensor& tensor);
/// Whether only a quantiser writes this name, so that it is no weight even where its module is lost.
bool isQuantiserName(std::string_view tensorName);
/// Whether it is the scale of a quantised key and value cache.
bool isCacheScaleName(std::string_view tensorName);

} // namespace sw
