#include "core/formats/shardindex.h"

#include "core/base/json/saxreader.h"
#include "core/base/strings.h"
#include "core/formats/format.h"
#include "core/storage/jsonfile.h"

#include <algorithm>
#include <unordered_map>

namespace sw {
namespace {

constexpr std::size_t kUsualEntryBytes = 64;

class IndexEvents final : public SaxReader {
public:
    IndexEvents(ShardIndex& index, std::size_t textSize) : m_index(index)
    {
        // No name is longer than its JSON, so the names never move.
        m_names->reserve(textSize);
        m_index.names = m_names;
        m_index.entries.reserve(textSize / kUsualEntryBytes);
    }

    bool hasOnlyFileNames = true;
    bool hasMetadata = false;

private:
    void onKey(std::string& key) override
    {
        if (depth() == 1) {
            m_inWeightMap = key == "weight_map";
            m_inMetadata = key == "metadata";
            hasMetadata = hasMetadata || m_inMetadata;
        } else if (depth() == 2) {
            m_key = {m_names->data() + m_names->size(), key.size()};
            m_names->append(key);
        }
    }

    void onValue(Kind kind) override
    {
        if (depth() != 2 || m_index.files.size() > kMaxShards)
            return;
        if (m_inWeightMap && kind == Kind::String)
            m_index.entries.push_back({m_key, numberOf(string())});
        else if (m_inWeightMap)
            hasOnlyFileNames = false;
        else if (m_inMetadata && m_key == "total_size" && kind == Kind::Unsigned)
            m_index.totalSize = number();
    }

    std::uint32_t numberOf(const std::string& file)
    {
        if (!m_index.entries.empty() && m_index.files[m_index.entries.back().file] == file)
            return m_index.entries.back().file;
        const auto [entry, isNew] = m_numbers.try_emplace(file, static_cast<std::uint32_t>(m_index.files.size()));
        if (isNew)
            m_index.files.push_back(file);
        return entry->second;
    }

    ShardIndex& m_index;
    bool m_inWeightMap = false;
    bool m_inMetadata = false;
    std::shared_ptr<std::string> m_names = std::make_shared<std::string>();
    std::string_view m_key;
    std::unordered_map<std::string, std::uint32_t> m_numbers;
};

bool leavesFolder(const std::string& file)
{
    const auto parts = split(file, "/\\");
    return file.empty() || file.starts_with('/') || contains(file, "://") || file.find('\0') != std::string::npos ||
           std::ranges::find(parts, "..") != parts.end();
}

} // namespace

Finding tooManyShards(const std::string& name)
{
    return Finding::error(Code::TooManyShards,
                          say("%1 belongs to a checkpoint of more than %2 shards, which is the limit.", name,
                              formatExact(kMaxShards)),
                          say("Save the checkpoint in fewer, larger shards."))
        .inFile(name);
}

Result<ShardIndex> parseShardIndex(std::string_view json, const std::string& name)
{
    const auto refuse = [&](const Text& cause) {
        return fail(Finding::error(Code::BadIndex, say("The index %1 cannot be used: %2.", name, cause),
                                   say("Download the index again, or rebuild it from the shards."))
                        .inFile(name)
                        .offering(action::RebuildIndex{}));
    };
    ShardIndex index{.name = name};
    IndexEvents events(index, json.size());
    if (!events.parse(json))
        return refuse(jsonErrorText(events.syntaxError()));
    if (index.files.size() > kMaxShards)
        return fail(tooManyShards(name));
    if (index.entries.empty() || !events.hasOnlyFileNames)
        return refuse(say("it has no weight_map from tensor names to file names"));
    if (const auto outside = std::ranges::find_if(index.files, leavesFolder); outside != index.files.end())
        return refuse(say("it names “%1”, which is outside its folder", *outside));
    if (!events.hasMetadata)
        index.irregularities.push_back(say("no metadata, which transformers needs"));
    return index;
}

Result<ShardIndex> readShardIndex(const Location& location, const Job& job)
{
    return location.readAll(kMaxIndexBytes, job).and_then([&](const std::string& json) {
        auto index = parseShardIndex(json, location.name());
        if (index && json.starts_with("\xEF\xBB\xBF"))
            index->irregularities.push_back(say("a byte-order mark"));
        if (index || json.size() > kMaxConfigBytes)
            return index;
        // The fast reader takes only strict JSON. People and Python write more.
        const auto lenient = parseJsonFile(json, {});
        auto reread = lenient ? parseShardIndex(dumpJson(lenient->content), location.name()) : index;
        if (reread)
            std::ranges::copy(lenient->irregularities, std::back_inserter(reread->irregularities));
        return reread;
    });
}

std::string indexTextFor(std::span<const Tensor> tensors, const std::vector<std::string>& fileNames)
{
    Json map = Json::object();
    std::uint64_t total = 0;
    for (const Tensor& tensor : tensors) {
        map[tensor.name] = fileNames[tensor.file];
        total = saturatingSum(total, tensor.bytes());
    }
    return formatJsonFile({{"metadata", {{"total_size", total}}}, {"weight_map", std::move(map)}});
}

std::optional<ShardName> ShardName::parse(std::string_view name)
{
    constexpr std::string_view kOf = "-of-";
    const std::size_t of = name.rfind(kOf);
    if (of == std::string_view::npos || !formatByName(name))
        return std::nullopt;
    std::size_t first = of;
    while (first > 0 && isDigit(name[first - 1]))
        --first;
    const std::string_view afterOf = name.substr(of + kOf.size());
    const auto number = parseUnsigned(name.substr(first, of - first));
    const auto total = parseUnsigned(afterOf.substr(0, afterOf.find_first_not_of("0123456789")));
    if (!number || !total || *total == 0 || *number > *total)
        return std::nullopt;
    const std::size_t digits = name[first] == '0' ? of - first : 1;
    return ShardName{std::string(name.substr(0, first)), std::string(name.substr(of)), digits, *number, *total};
}

std::string ShardName::withNumber(std::uint64_t other) const
{
    const std::string text = std::to_string(other);
    return prefix + std::string(digits - std::min(digits, text.size()), '0') + text + suffix;
}

void checkAgainstIndex(Checkpoint& checkpoint, const ShardIndex& index, const std::vector<bool>& wasRead)
{
    std::unordered_map<std::string_view, std::uint32_t> fileNumbers;
    for (const WeightFile& file : checkpoint.files)
        fileNumbers.emplace(file.name, static_cast<std::uint32_t>(fileNumbers.size()));
    std::vector<std::uint32_t> fileOf;
    for (const std::string& name : index.files)
        fileOf.push_back(fileNumbers.at(name));

    const Tensor* const first = checkpoint.tensors.data();
    const Tensor* const end = first + checkpoint.tensors.size();
    std::vector<bool> isListed(checkpoint.tensors.size());
    std::vector<std::string> absent;
    std::vector<std::string> misplaced;
    const Tensor* next = first;
    for (const ShardIndex::Entry& entry : index.entries) {
        // An index is nearly in our order, so the next tensor is usually the one.
        const Tensor* tensor = next != end && next->name == entry.tensor ? next : checkpoint.find(entry.tensor);
        if (!tensor) {
            checkpoint.lost.emplace_back(entry.tensor);
            if (wasRead[fileOf[entry.file]])
                absent.emplace_back(entry.tensor);
            continue;
        }
        next = tensor + 1;
        isListed[tensor - first] = true;
        if (tensor->file != fileOf[entry.file])
            misplaced.emplace_back(entry.tensor);
    }
    std::uint64_t bytes = 0;
    for (const Tensor& tensor : checkpoint.tensors) {
        bytes = saturatingSum(bytes, tensor.bytes());
        if (!isListed[&tensor - first])
            misplaced.push_back(tensor.name);
    }

    if (!index.irregularities.empty()) {
        checkpoint.findings.push_back(
            Finding::error(Code::BadIndex,
                           say("The index %1 has %2. Loaders fail on it.", index.name, allOf(index.irregularities)),
                           say("Rebuild the index."))
                .inFile(index.name)
                .offering(action::RebuildIndex{}));
    }
    if (!absent.empty()) {
        checkpoint.findings.push_back(
            Finding::error(Code::MissingTensor,
                           say("%1 lists tensors that no shard holds: %2.", index.name, someOf(absent)),
                           say("Download the shards and the index again. If the tensors were removed on purpose, "
                               "rebuild the index."))
                .inFile(index.name)
                .offering(action::RebuildIndex{}));
    }
    if (!misplaced.empty()) {
        checkpoint.findings.push_back(
            Finding::error(
                Code::StaleIndex,
                say("%1 omits tensors or puts them in the wrong shard: %2. Loaders that follow it may miss them.",
                    index.name, someOf(misplaced)),
                say("Rebuild the index."))
                .offering(action::RebuildIndex{})
                .inFile(index.name)
                .onTensor(misplaced.front()));
    } else if (checkpoint.lost.empty() && index.totalSize && *index.totalSize != bytes) {
        checkpoint.findings.push_back(
            Finding::note(Code::IndexSize,
                          say("%1 gives a total_size of %2 bytes, and the tensors have %3. Loaders ignore it.",
                              index.name, formatExact(*index.totalSize), formatExact(bytes)))
                .inFile(index.name));
    }
}

} // namespace sw
