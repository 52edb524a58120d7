#include "core/inference/packing/openwidths.h"

#include "core/inference/packing/packedlayouts.h"

#include <algorithm>
#include <map>

namespace sw {

namespace {

const Json& widthRuleFor(std::string_view module)
{
    static const Json table = parseResource("module-widths.json");
    const Json last = module.substr(module.rfind('.') + 1);
    for (const Json& rule : table["rules"]) {
        if (std::ranges::find(rule["modules"], last) != rule["modules"].end())
            return rule;
    }
    return nullJson();
}

/// A norm's length or a projection's rows; 0 if the checkpoint does not give it.
std::uint64_t outputWidth(const Checkpoint& checkpoint, const std::string& module)
{
    const Tensor* tensor = checkpoint.find(module + ".weight");
    tensor = tensor ? tensor : checkpoint.find(module + ".weight_packed");
    if (!tensor || tensor->shape.empty() || checkpoint.find(module + ".weight.absmax"))
        return 0;
    return tensor->shape.size() == 1 ? tensor->shape.front() : tensor->shape[tensor->shape.size() - 2];
}

std::uint64_t neighbourWidth(const Checkpoint& checkpoint, std::string_view module, const Json& rule, const char* side)
{
    constexpr int kFurthest = 5;
    const std::vector<std::string> neighbours = stringsOf(valueAt(rule, side));
    const std::string joined = stringOf(valueAt(rule, "joined"));
    for (int step = 0; step < kFurthest && !module.empty(); ++step) {
        const std::size_t dot = module.rfind('.');
        const std::string block(module.substr(0, dot + 1));
        for (const std::string& neighbour : neighbours) {
            if (const std::uint64_t width = outputWidth(checkpoint, block + neighbour))
                return width + (joined.empty() ? 0 : outputWidth(checkpoint, block + joined));
        }
        module = module.substr(0, dot == std::string_view::npos ? 0 : dot);
    }
    return 0;
}

std::uint64_t inputsFromNeighbours(const Checkpoint& checkpoint, const PackingSample& sample)
{
    const std::string_view module = sample.module.spelling.module;
    const Json& rule = widthRuleFor(module);
    if (sample.module[QuantPart::Absmax]) {
        const std::uint64_t outputs = neighbourWidth(checkpoint, module, rule, "outputs");
        if (outputs > 0 && sample.packing->parameters % outputs == 0)
            return sample.packing->parameters / outputs;
    }
    return neighbourWidth(checkpoint, module, rule, "inputs");
}

const Tensor* shapeRecordOf(const ModuleTensors& module)
{
    for (const QuantPart part : {QuantPart::LogicalShape, QuantPart::Nf4State, QuantPart::Fp4State}) {
        if (module[part] && module[part]->bytes() <= kMaxShapeRecordBytes)
            return module[part];
    }
    return nullptr;
}

/// The last number of the recorded shape; 0 where it cannot be read, which `check` reports in its own way.
Result<std::uint64_t> recordedInputs(const TensorStore& store, const Tensor& record, const Job& job)
{
    std::string bytes(record.bytes(), '\0');
    SW_TRY_VALUE(wasRead, orIfUnusable(store.readBytes(record, 0, bytes, job).map([] { return true; })));
    if (!wasRead)
        return 0;
    if (record.dtype == DType::U8) {
        const Json state = Json::parse(bytes, nullptr, false);
        const Json& shape = valueAt(state, "shape");
        return shape.is_array() && shape.size() == 2 ? integerOf(shape.back()).value_or(0) : 0;
    }
    std::uint64_t inputs = 0;
    const auto width = std::min<std::size_t>({dtypeInfo(record.dtype).blockBytes, bytes.size(), sizeof inputs});
    std::memcpy(&inputs, &bytes[bytes.size() - width], width);
    return inputs;
}

bool settle(const PackingSample& sample, std::uint64_t inputs, ShapeBasis basis)
{
    auto packing = packingWithInputs(sample.module, inputs);
    if (packing) {
        *sample.packing = std::move(*packing);
        sample.packing->basis = basis;
    }
    return packing.has_value();
}

/// Takes the bits that give the module a scheme already in use or, failing that, a group size already in use.
void takeBitsFromPeers(const PackingSample& sample, const std::map<QuantScheme, std::size_t>& peers)
{
    std::pair<std::size_t, std::size_t> best;
    std::uint64_t bestInputs = 0;
    for (const unsigned bits : {2, 3, 4, 5, 6, 8}) {
        const std::uint64_t inputs = inputsInWords(sample.module.codes(), bits);
        const auto packing = packingWithInputs(sample.module, inputs);
        if (!packing || !packing->isConsistent)
            continue;
        const QuantScheme& scheme = packing->scheme;
        std::pair<std::size_t, std::size_t> votes;
        for (const auto& [peer, count] : peers) {
            const bool isOneGroup = scheme.scaling == Scaling::Channel && peer.bits == bits && peer.groupSize == inputs;
            votes.first += peer == scheme || isOneGroup ? count : 0;
            votes.second += peer.groupSize > 0 && peer.groupSize == scheme.groupSize ? count : 0;
        }
        if (votes > best) {
            best = votes;
            bestInputs = inputs;
        }
    }
    settle(sample, bestInputs, ShapeBasis::Peers);
}

} // namespace

HiddenSide hiddenSideOf(std::string_view module)
{
    const Json& side = valueAt(widthRuleFor(module), "hidden");
    return side.is_null() ? HiddenSide::Unknown : side == "inputs" ? HiddenSide::Inputs : HiddenSide::Outputs;
}

Result<void> settleOpenWidths(const Checkpoint& checkpoint, std::span<const PackingSample> samples, const Job& job)
{
    const TensorStore store(checkpoint);
    constexpr std::size_t kMaxPeerSchemes = 64;
    std::size_t recordsRead = 0;
    std::map<QuantScheme, std::size_t> peers;
    for (const PackingSample& sample : samples) {
        const Tensor* record = shapeRecordOf(sample.module);
        if (!settle(sample, inputsFromNeighbours(checkpoint, sample), ShapeBasis::Neighbour) && record &&
            recordsRead++ < kMaxShapeRecords) {
            SW_TRY_VALUE(inputs, recordedInputs(store, *record, job));
            settle(sample, inputs, ShapeBasis::Record);
        }
        if (sample.packing->basis != ShapeBasis::Unknown && peers.size() < kMaxPeerSchemes)
            ++peers[sample.packing->scheme];
    }
    for (const PackingSample& sample : samples) {
        if (sample.packing->basis == ShapeBasis::Unknown && !sample.module[QuantPart::Absmax])
            takeBitsFromPeers(sample, peers);
    }
    return {};
}

} // namespace sw
