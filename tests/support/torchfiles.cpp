#include "tests/support/torchfiles.h"

#include "core/base/crc32.h"
#include "tests/support/filledweights.h"

namespace sw::test {

std::string pickled::value(const Json& plain)
{
    if (plain.is_string())
        return 'X' + bytesOf<std::uint32_t>({static_cast<std::uint32_t>(stringOf(plain).size())}) + stringOf(plain);
    if (plain.is_boolean())
        return plain == true ? "\x88" : "\x89";
    if (plain.is_number())
        return "\x8A\x08" + bytesOf<std::int64_t>({plain.get<std::int64_t>()});
    if (plain.is_null())
        return "N";
    std::string items;
    for (const auto& item : plain.items())
        items += (plain.is_object() ? value(item.key()) : "") + value(item.value());
    return plain.is_object() ? "}(" + items + 'u' : "](" + items + 'e';
}

std::string pickled::tuple(const std::vector<std::string>& items)
{
    std::string all = "(";
    for (const std::string& item : items)
        all += item;
    return all + 't';
}

std::string pickled::dict(const std::vector<std::pair<std::string, std::string>>& entries)
{
    std::string all = call("collections", "OrderedDict", {}) + '(';
    for (const auto& [key, item] : entries)
        all += value(key) + item;
    return all + 'u';
}

std::string pickled::call(const std::string& module, const std::string& name, const std::vector<std::string>& arguments)
{
    return 'c' + module + '\n' + name + '\n' + tuple(arguments) + 'R';
}

std::string pickled::tensor(const std::string& type, std::size_t storage, std::uint64_t offset, const Shape& shape,
                            const Shape& strides)
{
    const std::string id =
        tuple({value("storage"), "ctorch\n" + type + '\n', value(std::to_string(storage)), value("cpu"), value(0)});
    return call("torch._utils", "_rebuild_tensor_v2",
                {id + 'Q', value(offset), value(shape), value(strides), value(false), dict({})});
}

std::string zipOf(const std::vector<std::pair<std::string, std::string>>& entries, bool isPadded)
{
    const auto shorts = [](const std::vector<std::size_t>& numbers) {
        return bytesOf(std::vector<std::uint16_t>(numbers.begin(), numbers.end()));
    };
    const auto longs = [](const std::vector<std::size_t>& numbers) {
        return bytesOf(std::vector<std::uint32_t>(numbers.begin(), numbers.end()));
    };
    std::string file;
    std::string directory;
    for (const auto& [name, data] : entries) {
        const std::string sizes = longs({Crc32::of(data).value, data.size(), data.size()});
        const std::string flags = shorts({20, isPadded ? 8U : 0U, 0, 0, 0});
        directory.append("PK\1\2")
            .append(shorts({20}))
            .append(flags)
            .append(sizes)
            .append(shorts({name.size(), 0, 0, 0, 0}))
            .append(longs({0, file.size()}))
            .append(name);
        const std::size_t padding = (64 - (file.size() + 34 + name.size()) % 64) % 64;
        const std::string extra = isPadded ? "FB" + shorts({padding}) + std::string(padding, 'Z') : "";
        file.append("PK\3\4")
            .append(flags)
            .append(isPadded ? longs({0, 0, 0}) : sizes)
            .append(shorts({name.size(), extra.size()}))
            .append(name)
            .append(extra)
            .append(data);
        file += isPadded ? "PK\7\x08" + sizes : "";
    }
    return file + directory + "PK\5\6" + shorts({0, 0, entries.size(), entries.size()}) +
           longs({directory.size(), file.size()}) + shorts({0});
}

std::string torchFile(const std::string& pickledValue, const std::vector<std::string>& storages, bool isPadded)
{
    std::vector<std::pair<std::string, std::string>> entries = {{"saved/data.pkl", "\x80\x02" + pickledValue + '.'}};
    for (const std::string& storage : storages)
        entries.emplace_back("saved/data/" + std::to_string(entries.size() - 1), storage);
    entries.emplace_back("saved/version", "3\n");
    return zipOf(entries, isPadded);
}

std::string torchFile(const Listing& tensors, const std::string& nestedUnder, const Json& others)
{
    std::vector<std::pair<std::string, std::string>> entries;
    std::vector<std::string> storages;
    for (const TensorListing& tensor : tensors) {
        Shape strides(tensor.shape.size(), 1);
        for (std::size_t axis = strides.size(); axis-- > 1;)
            strides[axis - 1] = strides[axis] * tensor.shape[axis];
        entries.emplace_back(tensor.name,
                             pickled::tensor("BFloat16Storage", storages.size(), 0, tensor.shape, strides));
        storages.emplace_back(tensor.bytes).resize(2 * elementCount(tensor.shape).value());
    }
    if (!nestedUnder.empty())
        entries = {{nestedUnder, pickled::dict(entries)}};
    for (const auto& other : others.items())
        entries.emplace_back(other.key(), pickled::value(other.value()));
    return torchFile(pickled::dict(entries), storages);
}

} // namespace sw::test
