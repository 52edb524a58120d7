#include "core/formats/gguf/gguffile.h"

#include "core/base/strings.h"
#include "core/formats/gguf/conversion.h"
#include "core/formats/gguf/ggufreader.h"
#include "core/formats/headerreading.h"

#include <algorithm>
#include <array>
#include <bit>

namespace sw {
namespace {

constexpr std::uint64_t kMostKeys = 100'000;
/// Arrays with an item for each layer are kept. Longer ones, and the tokenizer's, are only counted.
constexpr std::uint64_t kLongestKeptArray = 1024;
constexpr std::uint64_t kMostKeptItems = 1'000'000;
constexpr std::uint32_t kMostGgmlAxes = 4;
/// Forks of llama.cpp give other meanings to the ids from this one on.
constexpr std::uint32_t kFirstReusedTypeId = 41;

/// By their ids in ggml.h. The gaps are retired types.
DType ggmlType(std::uint32_t id)
{
    using enum DType;
    constexpr std::array kTypes = {F32,     F16,     Q4_0,    Q4_1,  Unknown, Unknown, Q5_0,    Q5_1,    Q8_0,
                                   Q8_1,    Q2_K,    Q3_K,    Q4_K,  Q5_K,    Q6_K,    Q8_K,    IQ2_XXS, IQ2_XS,
                                   IQ3_XXS, IQ1_S,   IQ4_NL,  IQ3_S, IQ2_S,   IQ4_XS,  I8,      I16,     I32,
                                   I64,     F64,     IQ1_M,   BF16,  Unknown, Unknown, Unknown, TQ1_0,   TQ2_0,
                                   Unknown, Unknown, Unknown, MXFP4, NVFP4,   Q1_0,    Q2_0,    F8E4M3};
    return id < kTypes.size() ? kTypes[id] : Unknown;
}

struct Counts {
    std::uint64_t tensors = 0;
    std::uint64_t keys = 0;
};

Result<Counts> readCounts(GgufReader& reader, const std::string& name)
{
    reader.bytes(4);
    const auto version = reader.number<std::uint32_t>();
    const Text convertAgain = say("Convert the model again with today's llama.cpp.");
    if (version != 0 && version % 0x10000 == 0)
        return fail(Code::UnsupportedFormat,
                    say("%1 is a GGUF file for big-endian machines, which Shapewright does not read.", name),
                    convertAgain);
    if (!reader.failure() && version != 2 && version != 3)
        return fail(Code::UnsupportedFormat,
                    say("%1 has GGUF version %2, and Shapewright reads versions 2 and 3.", name, version),
                    convertAgain);
    // The least that a tensor's entry and a key take.
    const Counts counts{reader.count(24), reader.count(13)};
    if (counts.keys > kMostKeys)
        return fail(Code::HeaderTooLarge,
                    say("%1 has %2 keys, and the limit is %3.", name, formatExact(counts.keys), formatExact(kMostKeys)),
                    downloadAgain());
    return counts;
}

Metadata readKeys(GgufReader& reader, std::uint64_t count)
{
    Metadata metadata;
    for (std::uint64_t index = 0, kept = 0; index < count && !reader.failure(); ++index) {
        std::string key(reader.string());
        Json value = reader.value(key.starts_with("tokenizer.") || kept > kMostKeptItems ? 0 : kLongestKeptArray);
        kept += value.size();
        if (key.empty() || metadata.contains(key))
            reader.reject(say("the key “%1” is empty or repeated", key));
        if (!reader.failure())
            metadata.emplace(std::move(key), std::move(value));
    }
    return metadata;
}

std::optional<std::int64_t> integerIn(const Metadata& metadata, const std::string& key)
{
    const auto found = metadata.find(key);
    return found == metadata.end() ? std::nullopt : integerOf(found->second);
}

/// The list of tensors, with their offsets from the start of the data.
struct TensorTable {
    std::vector<Tensor> tensors;
    std::vector<std::uint32_t> typeIds;

    void read(GgufReader& reader, std::uint64_t count)
    {
        while (tensors.size() < count) {
            Tensor tensor{.name = std::string(reader.string())};
            const auto rank = reader.number<std::uint32_t>();
            if (rank > kMostGgmlAxes)
                reader.reject(say("%1 has %2 axes", tensor.name, rank));
            for (std::uint32_t axis = 0; axis < rank && !reader.failure(); ++axis)
                tensor.shape.insert(tensor.shape.begin(), reader.number<std::uint64_t>());
            const auto typeId = reader.number<std::uint32_t>();
            tensor.dtype = ggmlType(typeId);
            tensor.begin = reader.number<std::uint64_t>();
            if (!elementCount(tensor.shape))
                reader.reject(say("the size of %1 does not fit in 64 bits", tensor.name));
            if (reader.failure())
                return;
            tensors.push_back(std::move(tensor));
            typeIds.push_back(typeId);
        }
    }

    /// Sets the ends, and returns the last of them. ggml wants each tensor right after the one before it.
    std::uint64_t measure(std::uint64_t alignment, std::uint64_t dataSize, const std::string& name, Findings& findings)
    {
        const auto aligned = [&](std::uint64_t offset) {
            return saturatingProduct(divideUp(offset, alignment), alignment);
        };
        std::vector<std::string> unknown;
        std::vector<std::string> misplaced;
        std::uint64_t end = 0;
        for (std::size_t index = 0; index < tensors.size(); ++index) {
            Tensor& tensor = tensors[index];
            const bool isLast = index + 1 == tensors.size();
            const std::uint64_t next = std::max(tensor.begin, isLast ? dataSize : tensors[index + 1].begin);
            const bool hasWholeRows =
                byteSize(tensor.dtype, tensor.shape.empty() ? 1 : tensor.shape.back()).has_value();
            const std::uint64_t size = bytesCovering(tensor.dtype, tensor.elements());
            const bool fits = hasWholeRows && (isLast || aligned(size) == next - tensor.begin);
            if (tensor.dtype == DType::Unknown || (typeIds[index] >= kFirstReusedTypeId && !fits)) {
                tensor.dtype = DType::Unknown;
                unknown.push_back(tensor.name + " (" + std::to_string(typeIds[index]) + ')');
            } else if (!hasWholeRows || tensor.begin != aligned(end)) {
                misplaced.push_back(tensor.name);
            }
            tensor.end = tensor.dtype == DType::Unknown || !hasWholeRows ? next : saturatingSum(tensor.begin, size);
            end = tensor.end;
        }
        if (!unknown.empty()) {
            findings.push_back(
                Finding::error(Code::UnknownDtype,
                               say("%1 has tensors of types that llama.cpp does not know, with these ids: %2. Forks "
                                   "such as ik_llama.cpp have types of their own.",
                                   name, someOf(unknown)),
                               say("Use the program that made the file, or quantise the model again with llama.cpp.")));
        }
        if (!misplaced.empty()) {
            findings.push_back(Finding::error(Code::BadOffsets,
                                              say("In %1, the offset or the size of %2 is wrong. llama.cpp refuses it.",
                                                  name, someOf(misplaced)),
                                              downloadAgain())
                                   .onTensor(misplaced.front()));
        }
        return end;
    }
};

/// Each file of a split model states its number, their count, and the number of all their tensors.
void checkSplit(Checkpoint& checkpoint)
{
    const bool wasRead = checkpoint.namesAreComplete;
    for (std::size_t index = 0; index < checkpoint.files.size() && wasRead; ++index) {
        const WeightFile& file = checkpoint.files[index];
        const Metadata& keys = file.details.metadata;
        const std::int64_t count = std::max<std::int64_t>(integerIn(keys, "split.count").value_or(1), 1);
        const std::int64_t number = std::clamp<std::int64_t>(integerIn(keys, "split.no").value_or(0), 0, count - 1);
        const auto tensors = integerIn(keys, "split.tensors.count");
        if (std::cmp_equal(count, checkpoint.files.size()) && std::cmp_equal(number, index) &&
            (count == 1 || !tensors || std::cmp_equal(*tensors, checkpoint.tensors.size())))
            continue;
        checkpoint.namesAreComplete = false;
        checkpoint.findings.push_back(
            Finding::error(Code::MissingShard,
                           say("%1 is part %2 of %3 of a split model, and the files here are not its other parts. "
                               "llama.cpp refuses it.",
                               file.name, number + 1, count),
                           say("Download all the parts, and keep their names, which end as in -00001-of-00003.gguf."))
                .inFile(file.name));
        return;
    }
}

} // namespace

Result<Header> readGgufHeader(const ReadableFile& file, const std::string& name, const Job& job)
{
    SW_TRY_VALUE(start, readRange(file, 0, kForeignFileSample, job));
    if (!kGguf.recognises(start))
        return fail(lacksMagicNumber(start, name, "GGUF"));
    GgufReader reader(file, name, job);
    SW_TRY_VALUE(counts, readCounts(reader, name));
    Header header{.details = {.metadata = readKeys(reader, counts.keys)}};
    const auto alignment =
        static_cast<std::uint64_t>(integerIn(header.details.metadata, "general.alignment").value_or(32));
    if (!std::has_single_bit(alignment) || alignment > std::numeric_limits<std::uint32_t>::max())
        reader.reject(say("general.alignment is not a power of two"));
    TensorTable table;
    table.read(reader, counts.tensors);
    if (const auto& failure = reader.failure();
        failure && (table.tensors.empty() || topicOf(failure->code) != Topic::Files))
        return fail(*failure);

    // Where the table is incomplete, the start of the data is not known, and no tensor may seem to lie in the file.
    header.isComplete = !reader.failure();
    const std::uint64_t dataStart =
        header.isComplete ? divideUp(reader.position(), alignment) * alignment : file.size();
    if (!header.isComplete)
        header.findings.push_back(*reader.failure());
    const std::uint64_t end = saturatingSum(
        dataStart, table.measure(alignment, file.size() - std::min(dataStart, file.size()), name, header.findings));
    header.tensors = std::move(table.tensors);
    for (Tensor& tensor : header.tensors) {
        tensor.begin = saturatingSum(dataStart, tensor.begin);
        tensor.end = saturatingSum(dataStart, tensor.end);
    }
    sortAndDropRepeats(header, name);
    if (header.isComplete && !header.tensors.empty() && end > file.size())
        header.findings.push_back(cutInData(header, end, file.size(), name));
    if (header.findings.empty() && file.size() >= saturatingSum(end, alignment)) {
        header.findings.push_back(
            Finding::warning(Code::TrailingBytes,
                             say("%1 is too long: it has %2 bytes, and its header accounts for %3.", name,
                                 formatExact(file.size()), formatExact(end)),
                             say("A resumed download may have added them. Download it again.")));
    }
    return header;
}

void finishGguf(Checkpoint& checkpoint)
{
    checkSplit(checkpoint);
    checkpoint.conversion = conversionOf(checkpoint);
}

Result<std::vector<std::string>> readGgufTokens(const Location& location, const Job& job)
{
    constexpr std::uint64_t kMostTokens = 4'000'000;
    SW_TRY_VALUE(file, location.open(job));
    const std::string name = location.name();
    GgufReader reader(*file, name, job);
    SW_TRY_VALUE(counts, readCounts(reader, name));
    for (std::uint64_t index = 0; index < counts.keys && !reader.failure(); ++index) {
        const bool isWanted = reader.string() == "tokenizer.ggml.tokens";
        if (const Json value = reader.value(isWanted ? kMostTokens : 0); isWanted && !reader.failure())
            return stringsOf(value);
    }
    if (reader.failure())
        return fail(*reader.failure());
    return {};
}

} // namespace sw
