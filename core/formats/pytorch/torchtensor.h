#pragma once

#include "core/formats/pytorch/statedict.h"

namespace sw {

/// Whether the value is a call of one of the functions with which PyTorch rebuilds a tensor.
bool isTorchTensor(const pickle::Pickle& pickle, pickle::Value value);
/// The tensor, with no name. Nothing unless it is a plain array of a known dtype.
std::optional<StateDict::Entry> readTorchTensor(const pickle::Pickle& pickle, pickle::Value call);

} // namespace sw
