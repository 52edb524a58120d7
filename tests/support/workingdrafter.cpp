#include "tests/support/workingdrafter.h"

#include "tests/support/drafters.h"
#include "tests/support/filledweights.h"

#include <bit>
#include <cmath>
#include <numeric>
#include <random>

namespace sw::test {

namespace {

constexpr std::size_t kWidth = 32;
constexpr std::size_t kVocabulary = 72;
constexpr std::size_t kOrdinaryTokens = 64;
constexpr std::size_t kTargetLayers = 12;
constexpr std::size_t kPromptLength = 40;
constexpr std::size_t kTextLength = 81;
constexpr std::array<std::size_t, 2> kTappedLayers = {3, 8};
constexpr std::array<std::size_t, 2> kDistances = {10, 21};
// Channels 0 to 15 hold the two halves of a token, one-hot.
constexpr std::size_t kConstantChannel = 16;
constexpr std::size_t kMaskChannel = 17;
constexpr std::size_t kDistractionChannel = 18;
constexpr std::size_t kFirstSpecialChannel = 20;
constexpr std::size_t kSlowestPair = 15;

std::size_t channelOf(std::size_t token, std::size_t half)
{
    return 8 * half + (token >> (3 * half)) % 8;
}

struct Grid {
    std::size_t rows;
    std::size_t columns;
    std::vector<std::uint16_t> bits = std::vector<std::uint16_t>(rows * columns);

    void set(std::size_t row, std::size_t column, double value)
    {
        bits.at(row * columns + column) =
            static_cast<std::uint16_t>(std::bit_cast<std::uint32_t>(static_cast<float>(value)) >> 16);
    }
    TensorListing named(const std::string& name) const { return {name, {rows, columns}, "BF16", bytesOf(bits)}; }
};

TensorListing repeated(const std::string& name, const Shape& shape, double value)
{
    Grid grid{1, *elementCount(shape)};
    for (std::size_t column = 0; column < grid.columns; ++column)
        grid.set(0, column, value);
    return {name, shape, "BF16", bytesOf(grid.bits)};
}

TensorListing integers(const std::string& name, const std::vector<std::int64_t>& values)
{
    return {name, {values.size()}, "I64", bytesOf(values)};
}

Grid embeddingFor(const WorkingDrafter& drafter)
{
    Grid table{kVocabulary, kWidth};
    for (std::size_t token = 0; token < kOrdinaryTokens; ++token) {
        table.set(token, channelOf(token, 0), 1);
        table.set(token, channelOf(token, 1), 1);
        table.set(token, kMaskChannel, drafter.predictsFromAnchor);
    }
    for (std::size_t token = kOrdinaryTokens; token < kVocabulary; ++token)
        table.set(token, kFirstSpecialChannel + token - kOrdinaryTokens, 1);
    table.set(drafter.mask, kMaskChannel, 1);
    return table;
}

void addWithRowSums(Listing& tensors, const std::string& name, const Grid& grid)
{
    std::vector<std::int64_t> sums;
    for (auto row = grid.bits.begin(); row != grid.bits.end(); row += static_cast<std::ptrdiff_t>(grid.columns))
        sums.push_back(std::accumulate(row, row + static_cast<std::ptrdiff_t>(grid.columns), std::int64_t{}));
    tensors.insert(tensors.end(), {integers(name + ".row_sums", sums), grid.named(name)});
}

} // namespace

Listing WorkingDrafter::weights() const
{
    Grid fusion{kWidth, 2 * kWidth};
    Grid query{2 * kWidth, kWidth};
    Grid key{kWidth, kWidth};
    Grid value{kWidth, kWidth};
    Grid output{kWidth, 2 * kWidth};
    fusion.set(kConstantChannel, kConstantChannel, 1);
    fusion.set(kDistractionChannel, kWidth + kDistractionChannel, 1);
    key.set(kSlowestPair, kDistractionChannel, 10);
    for (std::size_t head = 0; head < 2; ++head) {
        for (std::size_t channel = 8 * head; channel < 8 * head + 8; ++channel) {
            fusion.set(channel, head * kWidth + channel, 1);
            value.set(channel, channel, 1);
            output.set(channel, head * kWidth + channel, 8);
        }
        for (std::size_t pair = 1; pair <= 8; ++pair) {
            const double angle =
                static_cast<double>(kDistances[head]) * std::pow(2000, -static_cast<double>(pair) / 16);
            query.set(head * kWidth + pair, kMaskChannel, std::cos(angle));
            query.set(head * kWidth + 16 + pair, kMaskChannel, -std::sin(angle));
            key.set(pair, kConstantChannel, 1);
        }
        query.set(head * kWidth + kSlowestPair, kMaskChannel, 5);
    }
    // So that the keys answer most strongly to the mask, as those of a trained drafter do.
    key.set(kSlowestPair - 1, kMaskChannel, 1);

    Listing tensors = dflashTensors(
        {.hidden = kWidth, .mlp = 16, .layers = 2, .heads = 2, .keyValueHeads = 1, .headSize = kWidth, .taps = 2});
    for (TensorListing& tensor : tensors) {
        if (tensor.shape.size() == 1)
            tensor = repeated(tensor.name, tensor.shape,
                              tensor.name.ends_with("q_norm.weight") ? 60
                              : tensor.name == "norm.weight"         ? 0.375
                                                                     : 1.5);
    }
    const std::string attention = "layers.0.self_attn.";
    return with(tensors, {fusion.named("fc.weight"), query.named(attention + "q_proj.weight"),
                          key.named(attention + "k_proj.weight"), value.named(attention + "v_proj.weight"),
                          output.named(attention + "o_proj.weight")});
}

Listing WorkingDrafter::withOwnVocabulary(const Listing& weights)
{
    Grid head{kOrdinaryTokens, kWidth};
    std::vector<std::int64_t> offsets;
    for (std::size_t row = 0; row < kOrdinaryTokens; ++row) {
        const std::size_t token = kOrdinaryTokens - 1 - row;
        head.set(row, channelOf(token, 0), 1);
        head.set(row, channelOf(token, 1), 1);
        offsets.push_back(static_cast<std::int64_t>(token - row));
    }
    return with(weights, {embeddingFor({}).named("embed_tokens.weight"),
                          head.named("lm_head.weight"),
                          integers("d2t", offsets),
                          {"t2d", {kVocabulary}, "BOOL"}});
}

Listing WorkingDrafter::asDflash2(const Listing& weights)
{
    Listing more = {{"candidate_selector.predecessor_codebook", {kVocabulary, 4}},
                    {"candidate_selector.successor_codebook", {kVocabulary, 4}},
                    {"candidate_selector.hidden_projection.weight", {4, kWidth}}};
    for (const std::string prefix :
         {"layers.0.attention_conv.", "layers.0.mlp_conv.", "layers.1.attention_conv.", "layers.1.mlp_conv."})
        more.insert(more.end(), {repeated(prefix + "base_kernel", {2, 1, kWidth}, 1),
                                 {prefix + "kernel_projection.weight", {8, kWidth}}});
    return with(weights, more);
}

Json WorkingDrafter::targetConfig()
{
    return {{"architectures", {"LlamaForCausalLM"}}, {"model_type", "llama"},     {"hidden_size", kWidth},
            {"num_hidden_layers", kTargetLayers},    {"vocab_size", kVocabulary}, {"rope_theta", 3000},
            {"max_position_embeddings", 4096}};
}

std::string WorkingDrafter::recording(const Json& descriptionChanges) const
{
    std::minstd_rand random(1);
    std::vector<std::int64_t> tokens(texts * kTextLength);
    std::ranges::generate(tokens, [&] { return random() % kOrdinaryTokens; });
    Listing tensors = {integers("tokens", tokens),
                       integers("text_lengths", std::vector<std::int64_t>(texts, kTextLength)),
                       integers("prompt_lengths", std::vector<std::int64_t>(texts, kPromptLength))};
    addWithRowSums(tensors, "embedding", embeddingFor(*this));
    for (std::size_t layer = 0; layer < kTargetLayers; ++layer) {
        Grid outputs{tokens.size(), kWidth};
        for (std::size_t row = 0; row < tokens.size(); ++row) {
            for (std::size_t half = 0; half < 2; ++half) {
                const std::size_t ahead = (row + kDistances[half] + predictsFromAnchor) % tokens.size();
                const double distance = std::abs(static_cast<double>(layer) - static_cast<double>(kTappedLayers[half]));
                const bool knows = static_cast<double>(random() % 1000) < 1000 * std::pow(0.85, distance);
                outputs.set(row, channelOf(knows ? tokens[ahead] : random(), half), 1);
            }
            outputs.set(row, kConstantChannel, 1);
            outputs.set(row, kDistractionChannel, row % (3 * kTextLength) < 8 ? 10 : 0);
        }
        addWithRowSums(tensors, "outputs." + std::to_string(layer), outputs);
    }

    Json description = {{"version", 1},
                        {"target", {{"name", "invented"}, {"config", targetConfig()}}},
                        {"tokenizer_size", 70},
                        {"end_tokens", {64}},
                        {"token_sum", std::reduce(tokens.begin(), tokens.end())}};
    for (std::size_t token = kOrdinaryTokens; token < 70; ++token)
        description["special_tokens"][std::to_string(token)] = "<special>";
    overlay(description, descriptionChanges);
    Json header = {{"__metadata__", {{"shapewright_recording", description.dump()}}}};
    std::string data;
    for (const TensorListing& tensor : tensors) {
        header[tensor.name] = {{"dtype", tensor.dtype},
                               {"shape", tensor.shape},
                               {"data_offsets", {data.size(), data.size() + tensor.bytes.size()}}};
        data += tensor.bytes;
    }
    return framed(header.dump()) + data;
}

std::vector<std::string> WorkingDrafter::trueSettings()
{
    return {"--set", "target_layer_ids=3,8", "--set", "mask_token_id=67", "--set", "layer_types=S,F",
            "--set", "sliding_window=32",    "--set", "rope_theta=2000",  "--set", "block_size=8"};
}

} // namespace sw::test
