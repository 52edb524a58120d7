#pragma once

#include "core/inference/families/quantisation/modulelist.h"
#include "core/inference/families/quantisation/modulesurvey.h"

namespace sw {

/// What a quantization_config, which must outlive this, says of each module's scheme.
class StatedQuantisation {
public:
    explicit StatedQuantisation(const Json& config);

    const Json& config() const { return m_config; }
    const std::string& method() const { return m_method; }
    /// The method's entry in `resources/quantisation.json`; null for a method that we do not know.
    const Json& rules() const { return *m_rules; }

    /// False for a config that quantises only the cache, or only at run time.
    bool packsWeights() const;
    /// Whether the module is quantised unless it is excluded.
    bool surelyTargets(const std::string& module) const;
    /// Whether it scales the module's inputs by a stored number.
    bool needsInputScale(const PackedModule& module) const;
    /// The setting that contradicts the module's tensors, such as "bits 8"; empty if none does.
    Text contradiction(const PackedModule& module) const;

private:
    /// A config group of compressed-tensors, or an override of GPTQ's.
    struct Group {
        const Json* settings;
        ModuleList targets;
        bool targetsLinear = false;
        /// Whether it also targets classes of which we cannot list the modules.
        bool targetsClass = false;
    };

    Text groupContradiction(const PackedModule& module) const;
    Text integerContradiction(const PackedModule& module) const;

    const Json& m_config;
    std::string m_method;
    const Json* m_rules;
    std::vector<Group> m_groups;
};

} // namespace sw
