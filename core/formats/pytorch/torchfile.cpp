#include "core/formats/pytorch/torchfile.h"

#include "core/base/crc32.h"
#include "core/base/strings.h"
#include "core/formats/headerreading.h"
#include "core/formats/pytorch/statedict.h"
#include "core/formats/pytorch/zip.h"
#include "core/formats/savedfolders.h"

#include <algorithm>
#include <unordered_map>

namespace sw {
namespace {

/// How many times the size of their storages the tensors may be, beyond `kFreeViewBytes`. Tying and strides of zero let
/// a small file hold tensors that would take for ever to read.
constexpr std::uint64_t kMostViewsOfStorage = 64;
constexpr std::uint64_t kFreeViewBytes = std::uint64_t{1} << 30;

/// A pickle of the number that marks the legacy format, in any protocol.
bool isLegacyFile(std::string_view start)
{
    return start.starts_with('\x80') &&
           contains(start.substr(0, 32), "\x8A\x0A\x6C\xFC\x9C\x46\xF9\x20\x6A\xA8\x50\x19");
}

Text saveAgainWithTorch()
{
    return say("Save it again with a recent PyTorch: torch.save(torch.load(FILE, weights_only=True), NEW).");
}

Finding nestedWeights(const StateDict& state)
{
    const Text nested = say("The weights are saved under %1, where engines do not look.", state.nestedUnder);
    std::vector<std::string> unknown;
    std::ranges::remove_copy_if(state.leftOut, std::back_inserter(unknown), isKeyOfTrainingState);
    if (!unknown.empty()) {
        return Finding::warning(
            Code::NestedWeights,
            sentences({nested, say("The tensors under %1 may be weights too. They are left out, also of a bundle.",
                                   someOf(unknown))}),
            say("If you need them, save them in a file of their own: torch.save(torch.load(FILE)[KEY], NEW)."));
    }
    const Text leftOut =
        state.leftOut.empty() ? Text() : say("The trainer's state under %1 is left out.", someOf(state.leftOut));
    return Finding::note(Code::NestedWeights, sentences({nested, leftOut}),
                         say("Export a bundle, which holds them as safetensors."))
        .offering(action::MakeBundle{});
}

class TorchReader {
public:
    TorchReader(const ReadableFile& file, const std::string& name, const Job& job)
        : m_file(file), m_name(name), m_job(job)
    {
    }

    Result<Header> read() &&
    {
        SW_TRY_VALUE(first, zip::readLocalHeader(m_file, 0, m_name, m_job));
        auto directory = zip::readDirectory(m_file, m_name, m_job);
        const bool startsWithPickle = first.name.ends_with("/data.pkl") && !first.isCompressed;
        if (!directory && (topicOf(directory.error().code) != Topic::Files ||
                           directory.error().code == Code::HeaderTooLarge || !startsWithPickle))
            return fail(directory.error());
        m_isAligned = first.isPadded;
        if (directory)
            m_directory = std::move(*directory);
        else
            m_header.findings.push_back(directory.error());
        SW_TRY_VALUE(pickle, directory ? readListedPickle() : readPickleAt(first.dataOffset));
        if (const std::vector<std::string> code = codeNamedIn(pickle); !code.empty())
            m_header.findings.push_back(namesCode(code));
        // From protocol 4 on, a pickle has opcodes that torch's own safe reader lacks.
        if (pickle.bytes.starts_with("\x80\x04") || pickle.bytes.starts_with("\x80\x05")) {
            m_header.findings.push_back(
                Finding::warning(Code::UnsupportedFormat,
                                 say("%1 was saved with pickle protocol %2. With weights_only, as engines load it, "
                                     "torch refuses the file.",
                                     m_name, int{pickle.bytes[1]}),
                                 say("Export a bundle, which holds the weights as safetensors."))
                    .offering(action::MakeBundle{}));
        }
        auto state = pickle.outcome == pickle::Pickle::Outcome::Whole ? StateDict::in(pickle) : std::nullopt;
        if (!state) {
            if (directory)
                m_header.findings.insert(m_header.findings.begin(), unreadablePickle(pickle));
            return std::move(m_header);
        }
        SW_TRY(directory ? placeTensors(*state) : Result<void>());
        takeTensors(*state, directory.has_value());
        return std::move(m_header);
    }

private:
    const zip::Entry* entry(const std::string& name) const
    {
        const auto found = m_byName.find(lowerCase(m_root + name));
        return found == m_byName.end() ? nullptr : found->second;
    }

    Result<pickle::Pickle> readListedPickle()
    {
        // torch finds entries whatever their case. With two of one name, it might run another pickle than we read.
        for (const zip::Entry& listed : m_directory) {
            if (!m_byName.emplace(lowerCase(listed.name), &listed).second)
                return fail(zip::damaged(m_name, say("it has two entries named %1", listed.name)));
        }
        m_root = m_directory.empty() ? "" : m_directory.front().name.substr(0, m_directory.front().name.find('/') + 1);
        const zip::Entry* data = entry("data.pkl");
        if (!data)
            return fail(Code::WrongFormat,
                        say("%1 is a ZIP archive, but not one that PyTorch wrote: it has no data.pkl.", m_name),
                        say("Unpack it first."));
        if (entry("constants.pkl")) {
            return fail(Code::UnsupportedFormat,
                        say("%1 is a TorchScript program, which holds code with its weights. Shapewright does not read "
                            "that format.",
                            m_name),
                        say("If you trust it, save its weights: torch.save(torch.jit.load(FILE).state_dict(), NEW)."));
        }
        SW_TRY_VALUE(bytes, zip::readEntry(m_file, *data, m_name, m_job));
        if (data->crc != 0 && Crc32::of(bytes).value != data->crc)
            m_header.findings.push_back(zip::damaged(m_name, say("its list of tensors does not give its checksum")));
        return pickle::Pickle::read(std::move(bytes));
    }

    /// Without the directory, only the pickle itself shows where it ends.
    Result<pickle::Pickle> readPickleAt(std::uint64_t offset) const
    {
        for (std::uint64_t size = 1 << 16;; size = std::min(8 * size, kMaxHeaderBytes)) {
            SW_TRY_VALUE(bytes, readRange(m_file, offset, size, m_job));
            pickle::Pickle pickle = pickle::Pickle::read(std::move(bytes));
            if (pickle.outcome != pickle::Pickle::Outcome::EndsEarly || pickle.bytes.size() < size ||
                size == kMaxHeaderBytes)
                return pickle;
        }
    }

    /// Makes the ranges count from the start of the file, and drops the tensors whose storage does not hold them.
    Result<void> placeTensors(StateDict& state)
    {
        std::vector<const zip::Entry*> storageOf;
        std::vector<std::uint32_t> uses(m_directory.size());
        std::vector<std::string> misplaced;
        std::erase_if(state.weights, [&](const StateDict::Entry& weight) {
            const zip::Entry* storage = entry("data/" + std::string(weight.storage));
            if (!storage || weight.tensor.end > storage->size) {
                misplaced.push_back(weight.tensor.name);
                return true;
            }
            storageOf.push_back(storage);
            ++uses[storage - m_directory.data()];
            return false;
        });
        if (!misplaced.empty()) {
            m_header.findings.push_back(
                Finding::error(Code::BadOffsets,
                               say("In %1, the storage of %2 is missing or too small. torch.load fails on it.", m_name,
                                   someOf(misplaced)),
                               downloadAgain())
                    .onTensor(misplaced.front()));
            m_header.malformed = std::move(misplaced);
        }
        SW_TRY_VALUE(starts, findStorages(uses));
        std::uint64_t viewed = 0;
        for (std::size_t index = 0; index < storageOf.size(); ++index) {
            Tensor& tensor = state.weights[index].tensor;
            const auto storage = static_cast<std::size_t>(storageOf[index] - m_directory.data());
            viewed = saturatingSum(viewed, tensor.bytes());
            tensor.sharesStorage = uses[storage] > 1;
            tensor.begin = saturatingSum(tensor.begin, starts[storage]);
            tensor.end = saturatingSum(tensor.end, starts[storage]);
        }
        if (!m_header.details.undecodable &&
            viewed > saturatingSum(kFreeViewBytes, saturatingProduct(m_file.size(), kMostViewsOfStorage))) {
            return fail(
                Code::TooLarge,
                say("The tensors of %1 repeat their values: they have %2, which is more than %3 times the file.",
                    m_name, formatBytes(viewed), kMostViewsOfStorage),
                say("Check that it is the file that you meant."));
        }
        return {};
    }

    /// Where the data of each entry that is in use starts.
    Result<std::vector<std::uint64_t>> findStorages(const std::vector<std::uint32_t>& uses)
    {
        std::optional<Finding>& undecodable = m_header.details.undecodable;
        const zip::Entry* order = entry("byteorder");
        // Its length tells "big" from "little" without a read.
        if (order && order->size == 3)
            undecodable = Finding::note(
                Code::NotDecoded, say("%1 was saved on a big-endian machine, so its values cannot be read.", m_name),
                saveAgainWithTorch());
        std::vector<std::uint64_t> starts(uses.size());
        for (std::size_t index = 0; index < uses.size(); ++index) {
            const zip::Entry& storage = m_directory[index];
            if (uses[index] == 0 || storage.size == 0 || undecodable)
                continue;
            if (storage.isCompressed) {
                undecodable =
                    Finding::note(Code::NotDecoded,
                                  say("%1 was zipped again with compression, so its values cannot be read.", m_name),
                                  saveAgainWithTorch());
                continue;
            }
            SW_TRY_VALUE(start, dataOffsetOf(storage));
            starts[index] = start;
            // torch.save can be told to write no checksums.
            if (storage.crc != 0)
                m_header.details.checksums.push_back({start, start + storage.size, storage.crc});
        }
        if (undecodable) {
            m_header.details.checksums.clear();
            m_header.findings.push_back(*undecodable);
        }
        return starts;
    }

    Result<std::uint64_t> dataOffsetOf(const zip::Entry& storage) const
    {
        if (const auto aligned = m_isAligned ? zip::alignedDataOffset(storage) : std::nullopt)
            return *aligned;
        SW_TRY_VALUE(local, zip::readLocalHeader(m_file, storage.offset, m_name, m_job));
        if (local.dataOffset + storage.size > storage.nextOffset)
            return fail(zip::damaged(m_name, say("%1 does not fit its place", storage.name)));
        return local.dataOffset;
    }

    void takeTensors(StateDict& state, bool arePlaced)
    {
        for (StateDict::Entry& weight : state.weights) {
            Tensor& tensor = m_header.tensors.emplace_back(std::move(weight.tensor));
            // Past the end of the file, nothing takes other bytes for its values.
            if (!arePlaced) {
                tensor.begin = saturatingSum(tensor.begin, m_file.size());
                tensor.end = saturatingSum(tensor.end, m_file.size());
            }
        }
        sortAndDropRepeats(m_header, m_name);
        if (!state.unsupported.empty()) {
            m_header.findings.push_back(
                Finding::error(Code::UnknownDtype,
                               say("%1 holds tensors that are not plain arrays of a dtype that Shapewright knows: %2. "
                                   "They may be sparse, quantised by PyTorch, sharded, or on the meta device.",
                                   m_name, someOf(state.unsupported)),
                               say("Save the model's full state_dict, with ordinary tensors.")));
            m_header.malformed.insert(m_header.malformed.end(), state.unsupported.begin(), state.unsupported.end());
        }
        if (!state.nestedUnder.empty())
            m_header.findings.push_back(nestedWeights(state));
        m_header.details.nestedUnder = std::move(state.nestedUnder);
        m_header.details.metadata = std::move(state.metadata);
        m_header.isComplete = true;
    }

    Finding namesCode(const std::vector<std::string>& code) const
    {
        return Finding::warning(
            Code::PickleCode,
            say("%1 names code that torch.load would import and run: %2. With weights_only, as engines load it, torch "
                "refuses the file. Shapewright ran none of it.",
                m_name, someOf(code, 8)),
            say("Do not load it with weights_only=False unless you trust it. A bundle holds only the tensors."));
    }

    Finding unreadablePickle(const pickle::Pickle& pickle) const
    {
        using Outcome = pickle::Pickle::Outcome;
        if (pickle.outcome == Outcome::Whole || pickle.outcome == Outcome::TooManySteps) {
            return Finding::error(Code::HeaderTooLarge,
                                  say("The pickle in %1 is past the limits: it has more than %2 steps or %3 levels, or "
                                      "it repeats its parts too often.",
                                      m_name, formatExact(pickle::kMaxSteps), kMaxJsonDepth),
                                  say("Save only the model's state_dict, in more shards if it is large."));
        }
        return Finding::error(Code::BadHeader,
                              say("The pickle in %1 cannot be read past byte %2. It is damaged, or in a text protocol, "
                                  "and torch.load may still run code from it.",
                                  m_name, formatExact(pickle.position)),
                              downloadAgain());
    }

    const ReadableFile& m_file;
    const std::string& m_name;
    const Job& m_job;
    Header m_header;
    std::vector<zip::Entry> m_directory;
    std::unordered_map<std::string, const zip::Entry*> m_byName;
    /// The one folder of the archive, named after the file as it was saved.
    std::string m_root;
    /// Whether torch.save wrote the archive itself.
    bool m_isAligned = false;
};

} // namespace

bool startsAsTorchFile(std::string_view start)
{
    return start.starts_with("PK\3\4") || isLegacyFile(start);
}

Result<Header> readTorchHeader(const ReadableFile& file, const std::string& name, const Job& job)
{
    SW_TRY_VALUE(start, readRange(file, 0, kForeignFileSample, job));
    if (isLegacyFile(start)) {
        return fail(Code::UnsupportedFormat,
                    say("%1 is in the legacy format of PyTorch before 1.6, which Shapewright does not read.", name),
                    saveAgainWithTorch());
    }
    if (!startsAsTorchFile(start))
        return fail(lacksMagicNumber(start, name, "PyTorch"));
    return TorchReader(file, name, job).read();
}

} // namespace sw
