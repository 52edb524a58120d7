#include "core/inference/packing/moduletensors.h"
#include "core/base/strings.h"

#include <algorithm>

namespace sw {

namespace {

struct PartName {
    std::string name;
    QuantPart part;
    /// Whether an unquantised model may have a parameter of this name.
    bool isCommonWord = false;
};

const std::vector<PartName>& partNames()
{
    static const auto names = [] {
        constexpr std::string_view kParts = "codes scale inverse-scale global-scale zeros group-index input-scale "
                                            "logical-shape absmax nested-absmax nf4-state fp4-state row-maxima extra";
        const Json table = parseResource("quantised-tensors.json");
        std::vector<PartName> all;
        for (const auto& [part, endings] : table["parts"].items()) {
            for (const std::string& name : stringsOf(endings))
                all.push_back(
                    {name, enumNamed<QuantPart>(part, kParts), isAmong(name, stringsOf(table["commonWords"]))});
        }
        return all;
    }();
    return names;
}

constexpr std::array<std::pair<std::string_view, CodesName>, 5> kCodesEndings = {{
    {".weight", CodesName::Weight},
    {".qweight", CodesName::QWeight},
    {".weight_packed", CodesName::WeightPacked},
    {"_blocks", CodesName::Blocks},
    {".blocks", CodesName::Blocks},
}};

/// No module has more tensors than this, and the bound keeps the search linear.
constexpr std::size_t kReach = 24;

bool mayHoldCodes(std::span<const Tensor> tensors, std::size_t index)
{
    const Tensor& tensor = tensors[index];
    if (tensor.shape.size() < 2)
        return false;
    // bitsandbytes may store its codes in any dtype.
    return !isKind(tensor.dtype, DTypeKind::Float) ||
           (index + 1 < tensors.size() && tensors[index + 1].name.ends_with(".weight.absmax"));
}

} // namespace

CodesSpelling CodesSpelling::of(std::string_view tensorName)
{
    for (const auto& [ending, kind] : kCodesEndings) {
        if (tensorName.ends_with(ending))
            return {tensorName.substr(0, tensorName.size() - ending.size()), kind};
    }
    return {tensorName, CodesName::Bare};
}

std::string CodesSpelling::logicalName() const
{
    return std::string(module) + (kind == CodesName::Blocks || kind == CodesName::Bare ? "" : ".weight");
}

const Tensor* ModuleTensors::scale() const
{
    for (const QuantPart part : {QuantPart::InverseScale, QuantPart::Scale, QuantPart::Absmax, QuantPart::RowMaxima}) {
        if (const Tensor* tensor = (*this)[part])
            return tensor;
    }
    return nullptr;
}

bool ModuleTensors::gather(std::span<const Tensor> tensors, std::size_t index)
{
    if (!mayHoldCodes(tensors, index))
        return false;
    spelling = CodesSpelling::of(tensors[index].name);
    parts = {&tensors[index]};
    companions.clear();

    const std::string_view module = spelling.module;
    const std::vector<PartName>& names = partNames();
    const auto take = [&](const Tensor& tensor) {
        const std::string_view name = tensor.name;
        if (!name.starts_with(module) || name.size() == module.size())
            return false;
        const char separator = name[module.size()];
        const auto known = std::ranges::find(names, name.substr(module.size() + 1), &PartName::name);
        if (known != names.end() && (separator == '.' || separator == '_')) {
            parts[static_cast<std::size_t>(known->part)] = &tensor;
            companions.push_back(&tensor);
        }
        return true;
    };
    for (std::size_t step = 1; step <= std::min(index, kReach) && take(tensors[index - step]);)
        ++step;
    for (std::size_t step = 1; step <= kReach && index + step < tensors.size() && take(tensors[index + step]);)
        ++step;

    switch (spelling.kind) {
    case CodesName::QWeight:
    case CodesName::WeightPacked: return true;
    case CodesName::Weight: return scale() || isKind(codes().dtype, DTypeKind::Float8) || codes().dtype == DType::U32;
    case CodesName::Blocks: return scale() || (codes().dtype == DType::U8 && codes().shape.back() == 16);
    case CodesName::Bare: break;
    }
    return scale() != nullptr;
}

DType valueDType(const Checkpoint& checkpoint, const Tensor& tensor)
{
    const std::string& name = tensor.name;
    // bitsandbytes may keep its 4-bit codes in a float tensor.
    if (name.ends_with("weight") && isKind(tensor.dtype, DTypeKind::Float) && checkpoint.find(name + ".absmax"))
        return DType::U8;
    // The scales of MXFP4 and MXFP8 are exponents stored as bytes.
    if (tensor.dtype == DType::U8 && (name.ends_with("scales") || name.ends_with("weight_scale")))
        return DType::F8E8M0;
    return tensor.dtype;
}

bool isQuantiserName(std::string_view tensorName)
{
    return std::ranges::any_of(partNames(), [&](const PartName& part) {
        return !part.isCommonWord && tensorName.size() > part.name.size() &&
               tensorName[tensorName.size() - part.name.size() - 1] == '.' && tensorName.ends_with(part.name);
    });
}

bool isCacheScaleName(std::string_view tensorName)
{
    static const auto endings = stringsOf(parseResource("quantised-tensors.json")["cacheScales"]);
    return std::ranges::any_of(endings, [&](std::string_view ending) { return tensorName.ends_with(ending); });
}

} // namespace sw
