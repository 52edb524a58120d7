#pragma once

#include "core/base/json/json.h"
#include "core/checkpoint/tensor.h"
#include "core/storage/location.h"
#include <map>

namespace sw {

using Metadata = std::map<std::string, Json>;

/// The CRC-32 that a file states for some of its own bytes.
struct Checksum {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    std::uint32_t crc = 0;
};

/// What a file says about itself, apart from its tensors.
struct FileDetails {
    Metadata metadata;
    /// In the order of the file, with no overlap.
    std::vector<Checksum> checksums;
    /// The keys that lead to the weights, where they are saved among other state.
    std::string nestedUnder;
    /// Set if the values are stored in a way that we do not read.
    std::optional<Finding> undecodable;
};

struct WeightFile {
    /// Relative to the checkpoint's folder.
    std::string name;
    /// As it was when its header was read.
    FileStamp stamp;
    /// The name of its format; empty if it could not be opened.
    std::string_view format;
    FileDetails details;
};

/// How the tensors of a GGUF file correspond to those of the checkpoint that it was converted from.
struct Conversion {
    std::string architecture;
    /// Under the source's names and shapes, each with the bytes that hold it now. Several may lie in one stored
    /// tensor. One whose source is not known is here as it is stored.
    std::vector<Tensor> tensors;
    /// For each of those, an index into `Checkpoint::tensors`, in ascending order.
    std::vector<std::uint32_t> storedIn;
    /// The names of those that the converter made up.
    std::vector<std::string> added;
    /// Whether we know all the names of this architecture, so that a missing or a surplus one is a fault.
    bool isUnderstood = false;
    /// What the converter does to the values; empty if it only changes their dtype.
    Text changedValues;
    /// The forks of llama.cpp that load it, if llama.cpp itself does not.
    std::string forks;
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
    /// Set for GGUF.
    std::optional<Conversion> conversion;
    Findings findings;

    const Tensor* find(std::string_view tensorName) const;
    /// The names that a stored tensor had before it was converted; empty if it was not, or they are not known.
    std::vector<std::string> sourceNamesOf(const Tensor& stored) const;
    /// The tensor itself or, for one of the `Conversion`, the stored one that holds it.
    const Tensor& storedTensorOf(const Tensor& tensor) const;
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

/// Whether two tensors are one and the same bytes of a file, read in the same order.
bool areTied(const Tensor& left, const Tensor& right);
/// Those that a copy of the file should have.
unsigned permissionsOf(const Checkpoint& checkpoint, const WeightFile& file);
/// Whether loaders look for weights of this name, which so tells nothing of the model.
bool isStandardWeightsName(std::string_view name);
/// Nothing unless reading `bytes` of the checkpoint moves so much over a network that the user should know first.
std::optional<Text> transferNotice(const Checkpoint& checkpoint, std::uint64_t bytes);

} // namespace sw
