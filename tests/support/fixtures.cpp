#include "tests/support/fixtures.h"

#include "core/base/strings.h"
#include "core/formats/shardindex.h"
#include "core/storage/local/localstorage.h"

#include <filesystem>
#include <fstream>

namespace sw::test {

namespace fs = std::filesystem;

// Folder names are evidence of which model this is, so the random part stays one level up.
TempFolder::TempFolder()
{
    std::string pattern = (fs::temp_directory_path() / "shapewright-XXXXXX").string();
    if (!mkdtemp(pattern.data()))
        throw std::runtime_error("cannot make " + pattern);
    m_path = (fs::canonical(pattern) / "files").string();
    fs::create_directory(m_path);
}

TempFolder::~TempFolder()
{
    std::error_code ignored;
    fs::remove_all(fs::path(m_path).parent_path(), ignored);
}

std::string TempFolder::path(const std::string& name) const
{
    return name.empty() ? m_path : m_path + '/' + name;
}

Location TempFolder::at(const std::string& name) const
{
    return localFile(path(name));
}

std::string TempFolder::write(const std::string& name, std::string_view content) const
{
    fs::create_directories(fs::path(path(name)).parent_path());
    std::ofstream(path(name), std::ios::binary) << content;
    return path(name);
}

std::string TempFolder::writeJson(const std::string& name, const Json& content) const
{
    return write(name, content.dump(2));
}

std::string TempFolder::writeWeights(const std::string& name, const Listing& tensors) const
{
    std::string header = R"({"__metadata__":{"format":"pt"})";
    std::vector<std::uint64_t> offsets = {0};
    for (const TensorListing& tensor : tensors) {
        const std::uint64_t begin = offsets.back();
        offsets.push_back(begin + bytesCovering(parseDType(tensor.dtype), elementCount(tensor.shape).value()));
        header +=
            ',' + Json(tensor.name).dump() + ':' +
            Json{{"dtype", tensor.dtype}, {"shape", tensor.shape}, {"data_offsets", {begin, offsets.back()}}}.dump();
    }
    const std::string start = framed(header + '}');
    fs::resize_file(write(name, start), start.size() + offsets.back());
    std::fstream file(path(name), std::ios::binary | std::ios::in | std::ios::out);
    for (std::size_t index = 0; index < tensors.size(); ++index) {
        if (!tensors[index].bytes.empty())
            file.seekp(static_cast<std::streamoff>(start.size() + offsets[index])) << tensors[index].bytes;
    }
    return path(name);
}

std::string TempFolder::writeShards(const std::string& folder, const Listing& tensors, std::size_t count) const
{
    const ShardName names{"model-", "-of-" + ShardName{.digits = 5}.withNumber(count) + ".safetensors", 5};
    Json map;
    for (std::size_t shard = 0; shard < count; ++shard) {
        const auto at = [&](std::size_t number) {
            return tensors.begin() + static_cast<std::ptrdiff_t>(number * tensors.size() / count);
        };
        const Listing part(at(shard), at(shard + 1));
        writeWeights(folder + '/' + names.withNumber(shard + 1), part);
        for (const TensorListing& tensor : part)
            map[tensor.name] = names.withNumber(shard + 1);
    }
    writeJson(folder + "/model.safetensors.index.json", {{"metadata", Json::object()}, {"weight_map", map}});
    return path(folder);
}

std::string TempFolder::read(const std::string& name) const
{
    return at(name).readAll(~std::uint64_t{0}, {}).value();
}

std::string framed(std::string_view header)
{
    std::string bytes;
    for (int byte = 0; byte < 8; ++byte)
        bytes += static_cast<char>(std::uint64_t{header.size()} >> (8 * byte));
    return bytes.append(header);
}

Listing prefixed(Listing tensors, const std::string& prefix)
{
    for (TensorListing& tensor : tensors)
        tensor.name.insert(0, prefix);
    return tensors;
}

Listing without(Listing tensors, std::string_view part)
{
    std::erase_if(tensors, [&](const TensorListing& tensor) { return contains(tensor.name, part); });
    return tensors;
}

Listing with(Listing tensors, const Listing& more)
{
    for (const TensorListing& added : more) {
        std::erase_if(tensors, [&](const TensorListing& tensor) { return tensor.name == added.name; });
        tensors.push_back(added);
    }
    return tensors;
}

Codes problemCodes(const Findings& findings)
{
    Codes codes;
    for (const Finding& finding : findings) {
        if (finding.severity != Severity::Note)
            codes.emplace(codeName(finding.code));
    }
    return codes;
}

} // namespace sw::test
