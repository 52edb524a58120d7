#pragma once

#include "core/files/location.h"
#include "core/safetensors/headerparser.h"

namespace sw {

struct WeightFile {
    /// Relative to the checkpoint's folder.
    std::string name;
    std::uint64_t size = 0;
    std::uint64_t dataStart = 0;
    Metadata metadata;
};

/// The headers of one set of weights. A damaged set holds whatever could be read.
struct Checkpoint {
    /// What the user opened.
    Location source;
    Location folder;
    std::string absoluteFolder;
    /// Names that may tell which model this is: of the file, then of its folder.
    std::vector<std::string> pathNames;
    /// Everything in the folder.
    std::vector<FileInfo> entries;
    /// The file that stands for the set, and those of the other sets in the folder.
    std::string name;
    std::vector<std::string> others;
    /// Empty when the set has no usable index.
    std::string indexName;

    std::vector<WeightFile> files;
    /// In natural order, each name once.
    std::vector<Tensor> tensors;
    /// Tensors that are known to belong here but could not be read, in natural order.
    std::vector<std::string> lost;
    /// False when tensors may be missing that `lost` does not name. Their absence then proves nothing.
    bool namesAreComplete = true;
    Findings findings;

    const Tensor* find(std::string_view tensorName) const;
    const FileInfo* entry(std::string_view fileName) const;
    Location locationOf(const WeightFile& file) const { return folder / file.name; }
    /// The file name or, where that says nothing ("model.safetensors"), the name of the model's folder.
    std::string title() const;
};

/// Reads headers only. It fails where there is nothing to read; damage is in `Checkpoint::findings`.
Result<Checkpoint> openCheckpoint(const Location& path, const Job& job = {});

/// The name of a model's folder, given as an absolute path; for a Hugging Face cache snapshot, the model's Hub name.
std::string modelFolderName(const Location& absolute);

/// The text of an index that describes the checkpoint as it is. `fileNames` parallels `Checkpoint::files`.
std::string indexTextFor(const Checkpoint& checkpoint, const std::vector<std::string>& fileNames);

} // namespace sw
