#pragma once

#include "core/formats/format.h"

namespace sw {

/// Reads what torch.save writes: a zip archive of a pickle and the storages of its tensors.
Result<Header> readTorchHeader(const ReadableFile& file, const std::string& name, const Job& job);
/// It takes the format from before PyTorch 1.6 too, so that its reader can name it.
bool startsAsTorchFile(std::string_view start);

inline constexpr Format kPyTorch{"pytorch", ".bin .pt .pth .ckpt", startsAsTorchFile, readTorchHeader};

} // namespace sw
