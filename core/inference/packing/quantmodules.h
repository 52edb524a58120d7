#pragma once

#include "core/checkpoint/checkpoint.h"
#include "core/inference/packing/packing.h"

#include <deque>

namespace sw {

/// One weight that is stored as codes and scales.
struct QuantModule {
    /// What the unquantised model calls it, with any wrapper prefix.
    const std::string* name = nullptr;
    const Tensor* codes = nullptr;
    const Packing* packing = nullptr;
};

struct SchemeUse {
    QuantScheme scheme;
    std::size_t modules = 0;
    std::uint64_t parameters = 0;
};

/// The quantised modules of a checkpoint, which must outlive this.
class QuantModules {
public:
    /// It may read the few bytes in which a quantiser recorded a shape, and fails only at an outage.
    static Result<QuantModules> of(const Checkpoint& checkpoint, const Job& job);
    QuantModules(QuantModules&&) = default;

    std::span<const QuantModule> all() const { return m_modules; }
    /// The scheme of most parameters first.
    const std::vector<SchemeUse>& schemes() const { return m_schemes; }
    /// The module that the checkpoint's tensor with this index belongs to; null for an ordinary tensor.
    const QuantModule* moduleOf(std::size_t tensor) const;
    /// Null unless that tensor holds the codes.
    const Packing* packingOfCodes(std::size_t tensor) const;
    /// Whether that tensor is a scale, a zero point, an index or the like, and so holds no parameters.
    bool isAuxiliary(std::size_t tensor) const;

    /// Whether it stores the scales of a quantised key and value cache.
    bool hasCacheScales() const { return m_hasCacheScales; }

    /// The logical name of a lost tensor; empty for one that is no weight.
    std::string_view logicalNameOfLost(std::size_t lost) const { return m_lostNames[lost]; }

private:
    static constexpr std::uint32_t kOrdinary = UINT32_MAX;
    static constexpr std::uint32_t kLoose = UINT32_MAX - 1;

    explicit QuantModules(const Checkpoint& checkpoint)
        : m_checkpoint(checkpoint), m_moduleOfTensor(checkpoint.tensors.size(), kOrdinary)
    {
    }

    Result<void> gatherModules(const Job& job);
    void gatherLooseTensors();
    void nameLostTensors();
    bool belongsToPackedModule(std::string_view name) const;
    void shareGroupSizes();
    void countSchemes();

    const Checkpoint& m_checkpoint;
    std::vector<QuantModule> m_modules;
    /// For each tensor: an index into `m_modules`, or one of the two marks.
    std::vector<std::uint32_t> m_moduleOfTensor;
    std::vector<SchemeUse> m_schemes;
    std::deque<Packing> m_packings;
    std::deque<std::string> m_names;
    std::vector<std::string_view> m_lostNames;
    bool m_hasCacheScales = false;
};

} // namespace sw
