#pragma once

#include "core/checkpoint/checkpoint.h"

namespace sw {

/// One file of weights, read as far as it can be.
struct Header {
    /// In natural order, each name once.
    std::vector<Tensor> tensors;
    Metadata metadata;
    /// Names whose entry is malformed.
    std::vector<std::string> malformed;
    /// Whether `tensors` and `malformed` name everything that the file was meant to hold.
    bool isComplete = false;
    Findings findings;
};

/// A way to store tensors in a file.
struct Format {
    std::string_view name;
    /// In lower case. A file that ends so is read in this format whatever it holds, since engines go by the name.
    std::string_view extension;
    /// For a file under any other name: whether it is of this format, judged by its first bytes.
    bool (*recognises)(std::string_view start);
    /// Reads no tensor data. It fails if nothing can be read; lesser damage is in `Header::findings`.
    /// `fileName` is for messages.
    Result<Header> (*readHeader)(const ReadableFile& file, const std::string& fileName, const Job& job);
};

std::span<const Format> builtInFormats();
/// Null if no format has the name's extension.
const Format* formatByName(std::string_view fileName, std::span<const Format> formats = builtInFormats());
/// By the name, else by the content, else the first format, whose reader then says what the file is.
Result<const Format*> formatOf(const ReadableFile& file, std::string_view fileName, std::span<const Format> formats,
                               const Job& job);

bool isWeightFileName(std::string_view name);
/// Whether the name is that of weights in a format that we do not read.
bool isForeignWeightsName(std::string_view name);
bool isIndexName(std::string_view name);
/// Whether an engine would pick the file up as weights or as their index, in a format that we read or not.
bool isLoadedAsWeights(std::string_view name);

/// Reads headers only. It fails where there is nothing to read, or at an outage; damage is in `Checkpoint::findings`.
Result<Checkpoint> openCheckpoint(const Location& path, const Job& job,
                                  std::span<const Format> formats = builtInFormats());

} // namespace sw
