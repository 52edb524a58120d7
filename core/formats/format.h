#pragma once

#include "core/checkpoint/checkpoint.h"

namespace sw {

/// One file of weights, read as far as it can be.
struct Header {
    /// In natural order, each name once.
    std::vector<Tensor> tensors;
    FileDetails details;
    /// Names whose entry is malformed.
    std::vector<std::string> malformed;
    /// Whether `tensors` and `malformed` name everything that the file was meant to hold.
    bool isComplete = false;
    Findings findings;
};

/// A way to store tensors in a file.
struct Format {
    std::string_view name;
    /// In lower case, with spaces between them.
    std::string_view extensions;
    /// Whether a file is of this format, judged by its first bytes.
    bool (*recognises)(std::string_view start);
    /// Reads no tensor data. It fails if nothing can be read; lesser damage is in `Header::findings`.
    /// `fileName` is for messages.
    Result<Header> (*readHeader)(const ReadableFile& file, const std::string& fileName, const Job& job);
    /// What is left to do once every file of the checkpoint has been read. It may be null.
    void (*finish)(Checkpoint& checkpoint) = nullptr;
};

/// In the order in which engines prefer them.
std::span<const Format> builtInFormats();
/// Null if no format has the name's extension.
const Format* formatByName(std::string_view fileName, std::span<const Format> formats = builtInFormats());
/// A name of the first format decides, whatever the file holds, since engines go by it. Otherwise the content does.
/// Content of no format goes to the reader of its name, or else to the first, which says what the file is.
Result<const Format*> formatOf(const ReadableFile& file, std::string_view fileName, std::span<const Format> formats,
                               const Job& job);

/// False for what trainers save beside the weights under the same extensions, such as `optimizer.pt`.
bool isWeightFileName(std::string_view name);
/// Whether the name is that of tensors of any kind, in a format that we read or not.
bool isTensorFileName(std::string_view name);
bool isIndexName(std::string_view name);
/// Whether an engine that is given the folder would pick the file up, as weights or as their index.
bool isLoadedAsWeights(std::string_view name);
/// Whether the other files of the folder go with these weights. Among several sets, they go with the one that loaders
/// choose.
bool ownsItsFolder(const Checkpoint& checkpoint);
/// Why an engine that is given the folder would not find these weights; empty if it would.
Text whyEnginesMissIt(const Checkpoint& checkpoint);

/// Reads headers only. It fails where there is nothing to read, or at an outage; damage is in `Checkpoint::findings`.
Result<Checkpoint> openCheckpoint(const Location& path, const Job& job,
                                  std::span<const Format> formats = builtInFormats());

} // namespace sw
