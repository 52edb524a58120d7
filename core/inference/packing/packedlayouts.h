#pragma once

#include "core/inference/packing/moduletensors.h"

namespace sw {

/// What the module's own header entries tell. Where they leave the input width open, the basis is `Unknown`.
Packing readPacking(const ModuleTensors& module);

/// Whether the header gives only a product, such as bits × inputs, for modules like this one.
bool leavesWidthOpen(const ModuleTensors& module);

/// For a module whose width is open: what it is if it has this many inputs. Nothing if its tensors cannot hold that.
std::optional<Packing> packingWithInputs(const ModuleTensors& module, std::uint64_t inputs);

/// The inputs of a row of 32-bit words that hold codes of this size.
std::uint64_t inputsInWords(const Tensor& codes, unsigned bits);

} // namespace sw
