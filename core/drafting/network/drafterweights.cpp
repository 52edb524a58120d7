#include "core/drafting/network/drafterweights.h"

#include "core/drafting/network/vectormath.h"

#include <numeric>

namespace sw {

namespace {

/// Reads tensors by the names that engines use. After a failure it reads no more, and gives empty ones.
class WeightReader {
public:
    WeightReader(const Analysis& drafter, const Job& job) : m_store(drafter.checkpoint), m_job(job)
    {
        for (const Weight& weight : drafter.weights.all()) {
            if (weight.stored && !weight.packing)
                m_tensors[std::string(weight.name)] = weight.stored;
        }
    }

    bool has(const std::string& name) const { return m_tensors.contains(name); }
    Result<void> outcome() const { return m_store.confirmed(m_outcome, m_job); }

    /// Along the first axis; 0 if there is no such tensor.
    std::size_t rowsOf(const std::string& name) const
    {
        return has(name) && m_tensors.at(name)->elements() > 0 ? matrixSizeOf(m_tensors.at(name)->shape).rows : 0;
    }
    std::size_t elementsOf(const std::string& name) const { return has(name) ? m_tensors.at(name)->elements() : 0; }

    bool require(bool holds, const std::string& name)
    {
        if (!holds && m_outcome)
            m_outcome =
                fail(Finding::error(Code::CannotMeasure,
                                    say("%1 is missing, or does not fit the other tensors and the recording.", name),
                                    say("Check the drafter, and that the recording is of its target."))
                         .onTensor(name));
        return m_outcome.has_value();
    }

    /// The tensors one below another. Each must have this size.
    Weights matrix(const std::vector<std::string>& names, std::size_t rows, std::size_t columns)
    {
        for (const std::string& name : names) {
            if (!require(rows > 0 && columns > 0 && elementsOf(name) == saturatingProduct(rows, columns), name))
                return {};
        }
        Weights weights(names.size() * rows, columns);
        for (std::size_t index = 0; m_outcome && index < names.size(); ++index)
            m_outcome = read(*m_tensors.at(names[index]), weights.row(index * rows, rows));
        return weights;
    }
    /// With as many rows as it has.
    Weights matrix(const std::string& name, std::size_t columns) { return matrix({name}, rowsOf(name), columns); }

    std::vector<float> vector(const std::vector<std::string>& names, std::size_t size)
    {
        const Weights weights = matrix(names, 1, size);
        std::vector<float> values(weights.all().size());
        widen(weights.all(), values.data());
        return values;
    }

    std::vector<std::int64_t> integers(const std::string& name, std::size_t size)
    {
        if (!require(elementsOf(name) == size, name))
            return {};
        const auto values = m_store.readFloats(*m_tensors.at(name), 0, size, m_job);
        if (!values)
            m_outcome = fail(values.error());
        if (!values || !require(std::ranges::all_of(*values, [](float value) { return std::abs(value) < 1e9F; }), name))
            return {};
        return {values->begin(), values->end()};
    }

private:
    Result<void> read(const Tensor& tensor, std::span<std::uint16_t> values)
    {
        constexpr std::size_t kChunk = 1 << 22;
        for (std::size_t first = 0; first < values.size(); first += kChunk) {
            const auto part = values.subspan(first, std::min(kChunk, values.size() - first));
            if (tensor.dtype == DType::BF16) {
                SW_TRY(m_store.readBytes(tensor, 2 * first, {reinterpret_cast<char*>(part.data()), part.size_bytes()},
                                         m_job));
            } else {
                SW_TRY_VALUE(floats, m_store.readFloats(tensor, first, part.size(), m_job));
                narrow(floats, part.data());
            }
            if (!areFinite(part)) {
                return fail(Finding::error(Code::NonFinite,
                                           say("%1 holds NaN or infinity, so the drafter cannot be run.", tensor.name),
                                           say("Download or save the file again."))
                                .onTensor(tensor.name));
            }
        }
        return {};
    }

    std::map<std::string, const Tensor*> m_tensors;
    TensorStore m_store;
    const Job& m_job;
    Result<void> m_outcome;
};

Convolution readConvolution(WeightReader& reader, const std::string& prefix, std::size_t hidden)
{
    const std::string base = prefix + "base_kernel";
    const std::string projection = prefix + "kernel_projection.weight";
    if (!reader.has(base))
        return {};
    const std::size_t kernels = reader.elementsOf(base) / hidden;
    const std::size_t groups = kernels == 0 ? 0 : reader.rowsOf(projection) / kernels;
    if (!reader.require(kernels % 2 == 0 && groups > 0 && hidden % groups == 0, projection))
        return {};
    Convolution convolution{Matrix(kernels, hidden), reader.matrix({projection}, kernels * groups, hidden)};
    widen(reader.matrix({base}, kernels, hidden).all(), convolution.base.all().data());
    return convolution;
}

LayerWeights readLayer(WeightReader& reader, const std::string& prefix, const DrafterWeights& sizes)
{
    const std::size_t hidden = sizes.hiddenSize;
    const std::string attention = prefix + "self_attn.";
    const std::size_t queryWidth = reader.rowsOf(attention + "q_proj.weight");
    const std::size_t mlpWidth = reader.rowsOf(prefix + "mlp.gate_proj.weight");
    const bool hasBias = reader.has("layers.0.self_attn.q_proj.bias");
    reader.require(queryWidth % sizes.keyWidth == 0, attention + "q_proj.weight");
    return {.inputNorm = reader.vector({prefix + "input_layernorm.weight"}, hidden),
            .mlpNorm = reader.vector({prefix + "post_attention_layernorm.weight"}, hidden),
            .queryNorm = reader.vector({attention + "q_norm.weight"}, sizes.headSize),
            .keyNorm = reader.vector({attention + "k_norm.weight"}, sizes.headSize),
            .query = reader.matrix(attention + "q_proj.weight", hidden),
            .output = reader.matrix({attention + "o_proj.weight"}, hidden, queryWidth),
            .gateAndUp =
                reader.matrix({prefix + "mlp.gate_proj.weight", prefix + "mlp.up_proj.weight"}, mlpWidth, hidden),
            .down = reader.matrix({prefix + "mlp.down_proj.weight"}, hidden, mlpWidth),
            .queryBias = hasBias ? reader.vector({attention + "q_proj.bias"}, queryWidth) : std::vector<float>(),
            .outputBias = hasBias ? reader.vector({attention + "o_proj.bias"}, hidden) : std::vector<float>(),
            .attentionConvolution = readConvolution(reader, prefix + "attention_conv.", hidden),
            .mlpConvolution = readConvolution(reader, prefix + "mlp_conv.", hidden)};
}

void readLayers(WeightReader& reader, DrafterWeights& weights)
{
    std::vector<std::string> projections;
    std::vector<std::string> biases;
    for (std::string prefix = "layers.0."; reader.has(prefix + "input_layernorm.weight");
         prefix = "layers." + std::to_string(weights.layers.size()) + '.') {
        weights.layers.push_back(readLayer(reader, prefix, weights));
        for (const char* name : {"self_attn.k_proj.", "self_attn.v_proj."}) {
            projections.push_back(prefix + name + "weight");
            biases.push_back(prefix + name + "bias");
        }
    }
    weights.keysAndValues = reader.matrix(projections, weights.keyWidth, weights.hiddenSize);
    if (reader.require(!biases.empty(), "layers.0.input_layernorm.weight") && reader.has(biases.front()))
        weights.keyAndValueBias = reader.vector(biases, weights.keyWidth);
}

void readFusion(WeightReader& reader, DrafterWeights& weights, std::size_t tapWidth)
{
    const std::size_t taps = reader.elementsOf("fc.weight") / weights.hiddenSize / tapWidth;
    const Weights whole = reader.matrix({"fc.weight"}, weights.hiddenSize, taps * tapWidth);
    for (std::size_t tap = 0; tap < taps; ++tap) {
        Weights& part = weights.fusion.emplace_back(whole.rows(), tapWidth);
        for (std::size_t row = 0; row < whole.rows(); ++row)
            std::ranges::copy(whole.row(row).subspan(tap * tapWidth, tapWidth), part.row(row).begin());
    }
}

void readVocabularyTables(WeightReader& reader, DrafterWeights& weights, const Recording& recording)
{
    const std::size_t vocabulary = recording.embedding().shape[0];
    if (reader.has("embed_tokens.weight"))
        weights.ownEmbedding = reader.matrix({"embed_tokens.weight"}, vocabulary, weights.hiddenSize);
    if (reader.has("lm_head.weight"))
        weights.head = reader.matrix("lm_head.weight", weights.hiddenSize);
    const bool borrows = weights.ownEmbedding.empty() || weights.head.empty();
    reader.require(!borrows || recording.embedding().shape[1] == weights.hiddenSize, "norm.weight");

    weights.tokenOfRow.resize(weights.head.empty() ? vocabulary : weights.head.rows());
    std::iota(weights.tokenOfRow.begin(), weights.tokenOfRow.end(), 0);
    if (reader.has("d2t") || weights.tokenOfRow.size() != vocabulary)
        std::ranges::transform(reader.integers("d2t", weights.tokenOfRow.size()), weights.tokenOfRow,
                               weights.tokenOfRow.begin(), std::plus());
    reader.require(
        std::ranges::all_of(weights.tokenOfRow,
                            [&](std::int64_t token) { return token >= 0 && std::cmp_less(token, vocabulary); }),
        "d2t");

    if (!reader.has("candidate_selector.hidden_projection.weight"))
        return;
    weights.selectorProjection = reader.matrix("candidate_selector.hidden_projection.weight", weights.hiddenSize);
    const auto codebook = [&](const std::string& name) {
        return reader.matrix({reader.has(name) ? name : name + ".weight"}, vocabulary,
                             weights.selectorProjection.rows());
    };
    weights.predecessors = codebook("candidate_selector.predecessor_codebook");
    weights.successors = codebook("candidate_selector.successor_codebook");
}

} // namespace

bool areFinite(std::span<const std::uint16_t> values)
{
    constexpr std::uint16_t kExponent = 0x7F80;
    std::uint16_t largest = 0;
#pragma omp simd reduction(max : largest)
    for (std::size_t index = 0; index < values.size(); ++index) // NOLINT(modernize-loop-convert)
        largest = std::max<std::uint16_t>(largest, values[index] & kExponent);
    return largest != kExponent;
}

Result<DrafterWeights> DrafterWeights::load(const Analysis& drafter, const Recording& recording, const Job& job)
{
    WeightReader reader(drafter, job);
    DrafterWeights weights{.hiddenSize = reader.rowsOf("norm.weight"),
                           .headSize = reader.rowsOf("layers.0.self_attn.q_norm.weight"),
                           .keyWidth = reader.rowsOf("layers.0.self_attn.k_proj.weight")};
    if (reader.require(weights.hiddenSize > 0, "norm.weight") &&
        reader.require(weights.headSize > 0 && weights.headSize % 2 == 0, "layers.0.self_attn.q_norm.weight") &&
        reader.require(weights.keyWidth > 0 && weights.keyWidth % weights.headSize == 0,
                       "layers.0.self_attn.k_proj.weight")) {
        weights.fusedNorm = reader.vector({"hidden_norm.weight"}, weights.hiddenSize);
        weights.finalNorm = reader.vector({"norm.weight"}, weights.hiddenSize);
        readFusion(reader, weights, recording.output(0).shape[1]);
        readLayers(reader, weights);
        readVocabularyTables(reader, weights, recording);
    }
    SW_TRY(reader.outcome());
    if (weights.head.empty()) {
        weights.head = Weights(recording.head().shape[0], weights.hiddenSize);
        SW_TRY(recording.readRows(recording.head(), 0, weights.head.all(), job));
    }
    return weights;
}

} // namespace sw
