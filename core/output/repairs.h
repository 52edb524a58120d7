#pragma once

#include "core/formats/safetensors/writer.h"
#include "core/inference/analysis.h"

namespace sw {

/// An index that lists the tensors as the shards hold them, ready to be written beside them.
struct RebuiltIndex {
    Location destination;
    std::string text;

    /// The index that is in use or, without one, the name under which loaders look for it.
    static std::string nameFor(const Checkpoint& checkpoint);
    /// Whether the checkpoint's index is wrong, unreadable or, for several shards, absent.
    static bool isNeeded(const Checkpoint& checkpoint);
    /// Fails for damaged weights, since an index of what is left would hide the damage.
    static Result<RebuiltIndex> prepare(const Checkpoint& checkpoint);
};

/// The first damage to the files that a new index would not repair; null if there is none.
const Finding* damageOf(const Checkpoint& checkpoint);

/// A copy of a checkpoint whose names have lost their wrappers. Of a drafter that is stored beside its target, it
/// holds only the drafter. The analysis must outlive it.
class UnwrappedCopy {
public:
    static bool isNeeded(const Analysis& analysis)
    {
        return std::ranges::any_of(analysis.findings(),
                                   [](const Finding& one) { return one.offers<action::StripPrefix>(); });
    }
    /// `folder` must be new or empty. Nothing is written yet.
    static Result<UnwrappedCopy> prepare(const Analysis& analysis, const Location& folder, const Job& job);

    /// Reports bytes. A failed or cancelled copy is removed.
    Result<void> write(const Job& job) const;

    /// What the copy holds, and what it leaves out.
    Text describe() const;

private:
    UnwrappedCopy(const Analysis& analysis, Location folder) : m_analysis(&analysis), m_folder(std::move(folder)) {}

    Result<void> planShards();
    bool leavesTensorsOut() const { return m_tensorCount < m_analysis->checkpoint.tensors.size(); }

    const Analysis* m_analysis;
    Location m_folder;
    std::vector<std::vector<SavedTensor>> m_shards;
    std::string m_indexText;
    std::size_t m_tensorCount = 0;
    std::uint64_t m_byteCount = 0;
};

} // namespace sw
