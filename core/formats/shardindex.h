#pragma once

#include "core/checkpoint/checkpoint.h"

#include <optional>

namespace sw {

constexpr std::uint64_t kMaxIndexBytes = 256'000'000;
constexpr std::size_t kMaxShards = 10'000;
constexpr std::string_view kIndexSuffix = ".index.json";

/// An index such as `model.safetensors.index.json`: which file holds each tensor.
struct ShardIndex {
    struct Entry {
        /// It points into `names`.
        std::string_view tensor;
        /// An index into `files`.
        std::uint32_t file;
    };

    std::string name;
    std::vector<std::string> files;
    std::vector<Entry> entries;
    std::optional<std::uint64_t> totalSize;
    /// What loaders reject in it, though we can read it.
    std::vector<Text> irregularities;
    /// The tensors' names, one after another: a string for each would double the time to read a large index.
    std::shared_ptr<const std::string> names;
};

Result<ShardIndex> parseShardIndex(std::string_view json, const std::string& name);
Result<ShardIndex> readShardIndex(const Location& location, const Job& job);
/// The text of an index of these tensors. `fileNames` is indexed by `Tensor::file`.
std::string indexTextFor(std::span<const Tensor> tensors, const std::vector<std::string>& fileNames);

Finding tooManyShards(const std::string& name);

/// A name like `model-00002-of-00004.safetensors`.
struct ShardName {
    std::string prefix;
    std::string suffix;
    std::size_t digits = 0;
    std::uint64_t number = 0;
    std::uint64_t total = 0;

    static std::optional<ShardName> parse(std::string_view name);
    /// The name of another shard of the same set.
    std::string withNumber(std::uint64_t other) const;
};

/// Compares an index with the headers. What it lists and no file holds joins `Checkpoint::lost`.
/// `wasRead` tells for each of `Checkpoint::files` whether its whole header was read.
void checkAgainstIndex(Checkpoint& checkpoint, const ShardIndex& index, const std::vector<bool>& wasRead);

} // namespace sw
