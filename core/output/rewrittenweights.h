#pragma once

#include "core/formats/safetensors/writer.h"
#include "core/inference/analysis.h"
#include "core/output/stagedfolder.h"

namespace sw {

/// A checkpoint's tensors as new safetensors files, under the names that loaders expect. Of a drafter that is stored
/// beside its target, it holds only the drafter. The analysis must outlive it.
class RewrittenWeights {
public:
    /// Fails for GGUF, for values that cannot be read, and where two tensors would get one name.
    static Result<RewrittenWeights> plan(const Analysis& analysis);

    const std::vector<std::string>& fileNames() const { return m_fileNames; }
    /// Empty for a single file.
    const std::string& indexText() const { return m_indexText; }
    std::size_t tensorCount() const { return m_tensorCount; }
    std::uint64_t byteCount() const { return m_byteCount; }
    std::size_t tensorsLeftOut() const { return m_analysis->checkpoint.tensors.size() - m_tensorCount; }

    /// Adds the files but those that are `inPlace`, which may be empty, and reports bytes.
    Result<void> addTo(StagedFolder& folder, const std::vector<bool>& inPlace, const Job& job) const;
    /// Whether `existing` has the very bytes that one of the files would get.
    Result<bool> equals(std::size_t file, const Location& existing, const Job& job) const;

private:
    Result<void> fill(std::size_t file, const WritableStorage::Append& append, const Job& job) const;

    const Analysis* m_analysis = nullptr;
    std::vector<std::vector<SavedTensor>> m_shards;
    std::vector<std::string> m_fileNames;
    std::string m_indexText;
    std::size_t m_tensorCount = 0;
    std::uint64_t m_byteCount = 0;
};

bool isSafetensors(const Checkpoint& checkpoint);

} // namespace sw
