#include "core/checkpoint/checkpoint.h"

#include "core/base/strings.h"

#include <algorithm>

namespace sw {

const Tensor* Checkpoint::find(std::string_view tensorName) const
{
    const auto found = std::ranges::lower_bound(tensors, tensorName, naturalLess, &Tensor::name);
    return found != tensors.end() && found->name == tensorName ? &*found : nullptr;
}

std::vector<std::string> Checkpoint::sourceNamesOf(const Tensor& stored) const
{
    std::vector<std::string> names;
    if (!conversion)
        return names;
    const std::vector<std::uint32_t>& places = conversion->storedIn;
    for (auto [place, end] = std::equal_range(places.begin(), places.end(), &stored - tensors.data()); place != end;
         ++place)
        names.push_back(conversion->tensors[place - places.begin()].name);
    std::erase(names, stored.name);
    return names;
}

const Tensor& Checkpoint::storedTensorOf(const Tensor& tensor) const
{
    const Tensor* first = conversion ? conversion->tensors.data() : nullptr;
    const bool isSource =
        conversion && !std::less()(&tensor, first) && std::less()(&tensor, first + conversion->tensors.size());
    return isSource ? tensors[conversion->storedIn[&tensor - first]] : tensor;
}

const FileInfo* Checkpoint::entry(std::string_view fileName) const
{
    const auto found = std::ranges::lower_bound(entries, fileName, naturalLess, &FileInfo::name);
    return found != entries.end() && found->name == fileName ? &*found : nullptr;
}

std::vector<std::string> Checkpoint::fileNames() const
{
    std::vector<std::string> names(files.size());
    std::ranges::transform(files, names.begin(), &WeightFile::name);
    return names;
}

std::string Checkpoint::absolutePath() const
{
    return (folder.traits().hasOnlyHeaders ? source : folder.withPath(absoluteFolder) / name).text();
}

std::string Checkpoint::title() const
{
    const bool saysNothing = isStandardWeightsName(name) || name == "training_state.pt";
    return saysNothing && !pathNames.back().empty() ? pathNames.back() : name;
}

bool areTied(const Tensor& left, const Tensor& right)
{
    const auto place = [](const Tensor& one) {
        return std::tie(one.file, one.begin, one.end, one.dtype, one.shape, one.strides);
    };
    return left.sharesStorage && right.sharesStorage && left.elements() > 0 && place(left) == place(right);
}

unsigned permissionsOf(const Checkpoint& checkpoint, const WeightFile& file)
{
    const FileInfo* entry = checkpoint.entry(file.name);
    return entry ? entry->permissions : kUsualPermissions;
}

bool isStandardWeightsName(std::string_view name)
{
    return name.starts_with("model.") || name.starts_with("model-") || name.starts_with("pytorch_model");
}

std::optional<Text> transferNotice(const Checkpoint& checkpoint, std::uint64_t bytes)
{
    constexpr std::uint64_t kNoticeable = std::uint64_t{8} << 20;
    if (bytes < kNoticeable || !checkpoint.folder.traits().usesNetwork)
        return std::nullopt;
    return say("This moves up to %1 over the network from %2.", formatBytes(bytes), checkpoint.folder.text());
}

} // namespace sw
