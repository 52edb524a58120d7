#pragma once

#include "core/base/json/json.h"
#include "core/checkpoint/tensor.h"
#include "core/storage/location.h"
#include <map>

namespace sw {

using Metadata = std::map<std::string, Json>;

struct WeightFile {
    /// Relative to the checkpoint's folder.
    std::string name;
    /// As it was when its header was read.
    FileStamp stamp;
    /// The name of its format; empty if it could not be opened.
    std::string_view format;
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
    /// Whether every tensor that belongs here could be read.
    bool isWhole() const { return namesAreComplete && lost.empty(); }
    const FileInfo* entry(std::string_view fileName) const;
    std::vector<std::string> fileNames() const;
    Location locationOf(const WeightFile& file) const { return folder / file.name; }
    /// Opens these weights again from any working folder.
    std::string absolutePath() const;
    /// The file name or, where that says nothing ("model.safetensors"), the name of the model's folder.
    std::string title() const;
};

/// Those that a copy of the file should have.
unsigned permissionsOf(const Checkpoint& checkpoint, const WeightFile& file);
/// Whether loaders look for weights of this name, which so tells nothing of the model.
bool isStandardWeightsName(std::string_view name);
/// Nothing unless reading `bytes` of the checkpoint moves so much over a network that the user should know first.
std::optional<Text> transferNotice(const Checkpoint& checkpoint, std::uint64_t bytes);

} // namespace sw
