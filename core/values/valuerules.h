#pragma once

#include "core/analysis/analysis.h"
#include "core/values/scan.h"

namespace sw {

/// How to read a tensor so that a NaN is one: some formats keep their data in another dtype.
DType meaningfulDType(const Checkpoint& checkpoint, const Tensor& tensor);

/// Tells damage from the zeros and infinities of a healthy checkpoint, by `resources/value-rules.json`.
class ValueRules {
public:
    /// `modelType` is that of the config, if there is one.
    ValueRules(const Analysis& analysis, std::string_view modelType);

    /// `index` is an index into `Checkpoint::tensors`.
    void judge(std::size_t index, const TensorScan& scan, Findings& findings) const;

private:
    enum class Allowance { Usual, Nothing, Untrained, Mask, Zeros };

    struct Rule {
        Allowance allows;
        std::vector<std::string> names;
    };

    Allowance allowanceOf(const Tensor& tensor) const;

    const Analysis& m_analysis;
    std::vector<Rule> m_rules;
};

} // namespace sw
