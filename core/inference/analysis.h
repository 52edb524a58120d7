#pragma once

#include "core/checkpoint/roles/role.h"
#include "core/inference/shapes/weightset.h"
#include "core/inference/verdict.h"

#include <future>

namespace sw {

/// All that follows from a checkpoint's headers and its trainer's record. It never changes, so threads share it freely.
class Analysis {
public:
    /// `quantised` refers to `opened`.
    Analysis(std::unique_ptr<const Checkpoint> opened, QuantModules quantised);
    Analysis(const Analysis&) = delete;
    Analysis& operator=(const Analysis&) = delete;

private:
    // The members' order is the order of the work: the roles are assigned while the model is recognised.
    const std::unique_ptr<const Checkpoint> m_checkpoint;
    std::future<std::vector<Role>> m_pendingRoles;

public:
    const Checkpoint& checkpoint = *m_checkpoint;
    const WeightSet weights;
    const std::unique_ptr<const Model> model;
    /// One for each tensor.
    const std::vector<Role> roles;

    const Identity& identity() const { return model->identity(); }
    const Record& record() const { return m_record; }
    /// Reads the GGUF header's settings or a drafter's trainer's. Call it once, before the analysis is shared.
    Result<void> readRecord(const Job& job);
    std::uint64_t parameterCount() const { return m_parameterCount; }
    std::uint64_t byteCount() const { return m_byteCount; }
    /// The dtypes that hold most of the bytes come first.
    const std::vector<DType>& dtypes() const { return m_dtypes; }

    /// "DFlash drafter · 5 layers · 58 tensors · 1.73 B parameters · BF16 · 3.22 GiB"
    Text summary() const;
    /// The same without what it is.
    Text sizes() const;
    /// The faults of the files and the tensors, which no choice changes.
    const Findings& findings() const { return m_findings; }

    /// The fields in this context, with every finding, the gravest first. It reads no file.
    Resolution resolve(const Context& context, const Catalogue& catalogue) const;
    /// What evidence may depend on: `weights`, `config`, `target`, `edits`, `measured`, and `opening`, which differs at
    /// each reload.
    Json circumstancesOf(const Context& context) const;
    /// The name that loaders expect for a tensor, without what training tools wrap around the model and its parts.
    std::string unwrappedName(const Tensor& tensor) const;
    /// A tensor's shape in config terms, its purpose and its packing, as far as they are known.
    Text explain(const Tensor& tensor, const Resolution& resolution) const;

private:
    std::uint64_t m_parameterCount = 0;
    static inline std::atomic<std::uint64_t> s_openings = 0;
    const std::uint64_t m_opening = s_openings++;
    std::uint64_t m_byteCount = 0;
    std::vector<DType> m_dtypes;
    Findings m_findings;
    Record m_record;
    Claim m_tying;
};

Result<std::shared_ptr<const Analysis>> analyse(Checkpoint checkpoint, const Job& job);
Result<std::shared_ptr<const Analysis>> analyse(const Location& path, const Job& job);

} // namespace sw
