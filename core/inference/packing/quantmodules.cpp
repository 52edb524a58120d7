#include "core/inference/packing/quantmodules.h"

#include "core/base/strings.h"
#include "core/checkpoint/roles/namepatterns.h"
#include "core/inference/packing/openwidths.h"
#include "core/inference/packing/packedlayouts.h"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace sw {

namespace {

/// Modules with equal keys have one packing, so that 70,000 experts are worked out a few times only.
void writePackingKey(const ModuleTensors& module, std::string& key)
{
    key.clear();
    if (leavesWidthOpen(module))
        patternOf(module.spelling.module, key);
    key += static_cast<char>(module.spelling.kind);
    key += module.spelling.kind == CodesName::Blocks ? module.codes().name[module.spelling.module.size()] : '.';
    for (std::size_t part = 0; part < kQuantPartCount; ++part) {
        const Tensor* tensor = module.parts[part];
        if (!tensor)
            continue;
        key += static_cast<char>(part);
        // The length of this text varies with the numbers in it.
        if (tensor == module[QuantPart::Nf4State] || tensor == module[QuantPart::Fp4State])
            continue;
        key += static_cast<char>(tensor->dtype);
        key += static_cast<char>(tensor->shape.size());
        key.append(reinterpret_cast<const char*>(tensor->shape.data()), tensor->shape.size() * sizeof(std::uint64_t));
    }
}

/// Whether one group or block of `size` covers all of `length`, so that any larger size would look the same.
bool coversAll(std::uint64_t size, std::uint64_t length)
{
    return size == 0 || size >= length;
}

} // namespace

Result<QuantModules> QuantModules::of(const Checkpoint& checkpoint, const Job& job)
{
    QuantModules modules(checkpoint);
    SW_TRY(modules.gatherModules(job));
    modules.shareGroupSizes();
    modules.countSchemes();
    modules.gatherLooseTensors();
    modules.nameLostTensors();
    return modules;
}

const QuantModule* QuantModules::moduleOf(std::size_t tensor) const
{
    return m_moduleOfTensor[tensor] < kLoose ? &m_modules[m_moduleOfTensor[tensor]] : nullptr;
}

const Packing* QuantModules::packingOfCodes(std::size_t tensor) const
{
    const QuantModule* module = moduleOf(tensor);
    return module && !isAuxiliary(tensor) ? module->packing : nullptr;
}

bool QuantModules::isAuxiliary(std::size_t tensor) const
{
    const QuantModule* module = moduleOf(tensor);
    return module ? module->codes != &m_checkpoint.tensors[tensor] : m_moduleOfTensor[tensor] == kLoose;
}

Result<void> QuantModules::gatherModules(const Job& job)
{
    const std::vector<Tensor>& tensors = m_checkpoint.tensors;
    std::unordered_map<std::string, const Packing*> packingByKey;
    std::vector<PackingSample> open;
    ModuleTensors module;
    std::string key;
    for (std::size_t index = 0; index < tensors.size(); ++index) {
        if (m_moduleOfTensor[index] != kOrdinary || !module.gather(tensors, index))
            continue;
        writePackingKey(module, key);
        const Packing*& packing = packingByKey[key];
        if (!packing) {
            packing = &m_packings.emplace_back(readPacking(module));
            if (leavesWidthOpen(module))
                open.push_back({module, &m_packings.back()});
        }
        const auto number = static_cast<std::uint32_t>(m_modules.size());
        m_moduleOfTensor[index] = number;
        for (const Tensor* companion : module.companions)
            m_moduleOfTensor[companion - tensors.data()] = number;
        if (m_modules.empty())
            m_modules.reserve((tensors.size() - index) / (module.companions.size() + 1));
        const CodesSpelling& spelling = module.spelling;
        m_modules.push_back(
            {spelling.isLogical() ? &tensors[index].name : &m_names.emplace_back(spelling.logicalName()),
             &tensors[index], packing});
    }
    return settleOpenWidths(m_checkpoint, open, job);
}

// A module no larger than one group or block cannot show the size, so it takes that of the larger modules.
void QuantModules::shareGroupSizes()
{
    constexpr std::uint64_t kUsualBlock = 128;
    std::map<std::pair<QuantFormat, unsigned>, QuantScheme> shown;
    for (const Packing& packing : m_packings) {
        const QuantScheme& scheme = packing.scheme;
        if (packing.shape.empty() || !packing.isConsistent)
            continue;
        QuantScheme& sizes = shown[{scheme.format, scheme.bits}];
        if (!coversAll(scheme.groupSize, packing.shape.back()))
            sizes.groupSize = scheme.groupSize;
        if (!coversAll(scheme.blockRows, packing.shape[packing.shape.size() - 2]))
            sizes.blockRows = scheme.blockRows;
    }
    for (Packing& packing : m_packings) {
        QuantScheme& scheme = packing.scheme;
        if (packing.shape.empty() || !packing.isConsistent)
            continue;
        const QuantScheme& sizes = shown[{scheme.format, scheme.bits}];
        const std::uint64_t inputs = packing.shape.back();
        if (scheme.scaling == Scaling::Block) {
            const auto share = [](std::uint64_t& size, std::uint64_t length, std::uint64_t wanted) {
                if (coversAll(size, length) && coversAll(wanted > 0 ? wanted : kUsualBlock, length))
                    size = wanted > 0 ? wanted : kUsualBlock;
            };
            share(scheme.groupSize, inputs, sizes.groupSize);
            share(scheme.blockRows, packing.shape[packing.shape.size() - 2], sizes.blockRows);
        } else if (scheme.scaling == Scaling::Channel && sizes.groupSize >= inputs && sizes.blockRows == 0) {
            scheme.scaling = Scaling::Group;
            scheme.groupSize = sizes.groupSize;
        }
    }
}

void QuantModules::countSchemes()
{
    std::map<QuantScheme, SchemeUse> uses;
    for (const QuantModule& module : m_modules) {
        const Packing& packing = *module.packing;
        SchemeUse& use = uses[packing.scheme];
        use = {packing.scheme, use.modules + 1, saturatingSum(use.parameters, packing.parameters)};
    }
    for (const auto& [scheme, use] : uses)
        m_schemes.push_back(use);
    std::ranges::stable_sort(m_schemes, std::greater(), &SchemeUse::parameters);
}

/// Whether the tensor stands beside codes, stored or lost, under a name that would else be an ordinary word.
bool QuantModules::belongsToPackedModule(std::string_view name) const
{
    if (!name.ends_with("scales") && !name.ends_with(".biases"))
        return false;
    const std::string module(name.substr(0, name.size() - std::min(name.size(), std::string_view(".scales").size())));
    return std::ranges::any_of(std::array{".weight", ".qweight", "_blocks", ".blocks"}, [&](const char* ending) {
        const Tensor* codes = m_checkpoint.find(module + ending);
        return codes ? moduleOf(codes - m_checkpoint.tensors.data()) != nullptr
                     : std::ranges::binary_search(m_checkpoint.lost, module + ending, naturalLess);
    });
}

void QuantModules::gatherLooseTensors()
{
    for (std::size_t index = 0; index < m_checkpoint.tensors.size(); ++index) {
        const Tensor& tensor = m_checkpoint.tensors[index];
        if (m_moduleOfTensor[index] != kOrdinary || tensor.name.ends_with(".weight"))
            continue;
        const bool isCacheScale = isCacheScaleName(tensor.name);
        if (isCacheScale || isQuantiserName(tensor.name) || belongsToPackedModule(tensor.name))
            m_moduleOfTensor[index] = kLoose;
        m_hasCacheScales |= isCacheScale;
    }
}

void QuantModules::nameLostTensors()
{
    m_lostNames.reserve(m_checkpoint.lost.size());
    for (const std::string& name : m_checkpoint.lost) {
        const CodesSpelling spelling = CodesSpelling::of(name);
        if (!spelling.isLogical())
            m_lostNames.emplace_back(m_names.emplace_back(spelling.logicalName()));
        else if (isCacheScaleName(name) || isQuantiserName(name) || belongsToPackedModule(name))
            m_lostNames.emplace_back();
        else
            m_lostNames.emplace_back(name);
    }
}

} // namespace sw
