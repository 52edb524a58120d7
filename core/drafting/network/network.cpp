#include "core/drafting/network/network.h"

#include "core/drafting/network/vectormath.h"
#include "core/evidence/acceptance/measurement.h"

#include <cmath>
#include <numeric>

namespace sw {

namespace {

float numberAt(const Json& object, std::string_view key, float otherwise)
{
    const Json& value = valueAt(object, key);
    return value.is_number() ? value.get<float>() : otherwise;
}

template <typename Work>
void forEachRow(const Matrix& matrix, const Work& work)
{
#pragma omp parallel for if (isWorthSharing(kCostOfValue * matrix.all().size()))
    for (std::size_t row = 0; row < matrix.rows(); ++row)
        work(row);
}

Matrix withBias(Matrix outputs, std::span<const float> bias)
{
    for (std::size_t row = 0; !bias.empty() && row < outputs.rows(); ++row)
        addTo(outputs.row(row), bias);
    return outputs;
}

/// DFlash 2's convolution around one part of a layer. For DFlash it changes nothing.
class SlotMixer {
public:
    SlotMixer(const Convolution& weights, const Matrix& inputs, std::size_t slots)
        : m_base(weights.base), m_slots(slots),
          m_kernels(m_base.empty() ? Matrix() : project(inputs, weights.projection.all()))
    {
    }

    Matrix before(Matrix inputs) const { return mix(std::move(inputs), 0, m_slots); }
    /// `outputs` has the first `kept` slots of each block.
    Matrix after(Matrix outputs, std::size_t kept) const { return mix(std::move(outputs), 1, kept); }

private:
    Matrix mix(Matrix states, std::size_t side, std::size_t slots) const
    {
        if (m_base.empty())
            return states;
        const std::size_t length = m_base.rows() / 2;
        const std::size_t groups = m_kernels.columns() / m_base.rows();
        const std::size_t groupSize = states.columns() / groups;
        Matrix mixed(states.rows(), states.columns());
        forEachRow(mixed, [&](std::size_t row) {
            const std::size_t slot = row % slots;
            const Floats result = mixed.row(row);
            std::ranges::fill(result, 0.0F);
            for (std::size_t offset = 0; offset < std::min(length, slot + 1); ++offset) {
                const ConstFloats base = m_base.row(side * length + offset);
                const ConstFloats dynamic =
                    m_kernels.row(row / slots * m_slots + slot).subspan((side * length + offset) * groups);
                const ConstFloats earlier = states.row(row - offset);
                for (std::size_t channel = 0; channel < result.size(); ++channel)
                    result[channel] += (base[channel] + dynamic[channel / groupSize]) * earlier[channel];
            }
        });
        return mixed;
    }

    const Matrix& m_base;
    std::size_t m_slots;
    Matrix m_kernels;
};

} // namespace

Network::Network(DrafterWeights weights, std::shared_ptr<const Recording> recording, Json fields)
    : m_weights(std::move(weights)), m_recording(std::move(recording)), m_fields(std::move(fields)),
      m_longestText(m_recording->longestText()), m_epsilon(numberAt(m_fields, "rms_norm_eps", 1e-6F)),
      // Engines embed through the target's own module, which for Gemma includes a scale.
      m_embeddingScale(
          numberAt(m_fields, "input_embedding_scale",
                   m_weights.ownEmbedding.empty() ? numberAt(m_recording->description(), "embedding_scale", 1) : 1))
{
}

Result<Network> Network::open(const Location& drafter, const Location& recording, Json fields)
{
    SW_TRY(Rotation::check(fields));
    SW_TRY_VALUE(recorded, Recording::open(recording, {}));
    SW_TRY_VALUE(analysis, analyse(drafter, {}));
    SW_TRY_VALUE(weights, DrafterWeights::load(*analysis, *recorded, {}));
    Network network(std::move(weights), std::move(recorded), std::move(fields));
    SW_TRY(network.checkFields());
    return network;
}

Result<void> Network::checkFields() const
{
    const DraftSettings settings = settingsOf(m_fields);
    const std::initializer_list<std::pair<std::string, bool>> checks = {
        {setting::kTaps, settings.taps.size() == m_weights.fusion.size() &&
                             std::ranges::max(settings.taps) < m_recording->layerCount()},
        {setting::kMask, settings.mask < m_recording->embedding().shape[0]},
        {setting::kLayerTypes, settings.layers.size() == m_weights.layers.size()},
        {setting::kWindow, std::ranges::count(settings.layers, 0U, &Visibility::window) == 0},
        {setting::kBlock, settings.block > 1}};
    for (const auto& [key, fits] : checks) {
        if (!fits)
            return fail(Finding::error(Code::CannotMeasure, say("%1 does not fit the drafter and the recording.", key),
                                       say("Correct it."))
                            .onField(key));
    }
    return {};
}

Rotation Network::rotationFor(const DraftSettings& settings) const
{
    return {m_fields, settings.ropeBase, m_weights.headSize, m_longestText + settings.block};
}

Result<Matrix> Network::tapShare(std::size_t tap, std::size_t layer, std::size_t firstRow, std::size_t count) const
{
    const Tensor& outputs = m_recording->output(layer);
    Weights stored(count, outputs.shape[1]);
    SW_TRY(m_recording->readRows(outputs, firstRow, stored.all(), {}));
    Matrix states(count, stored.columns());
    widen(stored.all(), states.all().data());
    return project(states, m_weights.fusion[tap].all());
}

Matrix Network::normalised(Matrix states, std::span<const float> weight) const
{
    forEachRow(states, [&](std::size_t row) { normalise(states.row(row), weight, m_epsilon); });
    return states;
}

Matrix Network::contextOf(Matrix fused) const
{
    Matrix context = withBias(project(normalised(std::move(fused), m_weights.fusedNorm), m_weights.keysAndValues.all()),
                              m_weights.keyAndValueBias);
    const std::size_t width = m_weights.keyWidth;
    forEachRow(context, [&](std::size_t row) {
        for (std::size_t layer = 0; layer < m_weights.layers.size(); ++layer)
            normalise(context.row(row).subspan(2 * layer * width, width), m_weights.layers[layer].keyNorm, m_epsilon);
    });
    return context;
}

void Network::rotate(Matrix& context, const Rotation& rotation) const
{
    forEachRow(context, [&](std::size_t row) {
        for (std::size_t start = 0; start < context.columns(); start += 2 * m_weights.keyWidth)
            rotation.apply(context.row(row).subspan(start, m_weights.keyWidth), row);
    });
}

Result<void> Network::embed(std::size_t token, std::span<float> into) const
{
    if (m_weights.ownEmbedding.empty()) {
        std::vector<std::uint16_t> row(into.size());
        SW_TRY(m_recording->readRows(m_recording->embedding(), token, row, {}));
        widen(row, into.data());
    } else {
        widen(m_weights.ownEmbedding.row(token, into.size() / m_weights.hiddenSize), into.data());
    }
    scale(into, m_embeddingScale);
    return {};
}

Matrix Network::attention(const Matrix& states, std::span<const Block> blocks, std::size_t layer, std::size_t kept,
                          const DraftSettings& settings, const Rotation& rotation) const
{
    const LayerWeights& own = m_weights.layers[layer];
    const std::size_t slots = states.rows() / blocks.size();
    const std::size_t width = m_weights.keyWidth;
    Matrix inputs = normalised(states.copy(), own.inputNorm);
    const SlotMixer mixer(own.attentionConvolution, inputs, slots);
    inputs = mixer.before(std::move(inputs));

    const ConstFloats biases = m_weights.keyAndValueBias;
    Matrix keysAndValues = withBias(project(inputs, m_weights.keysAndValues.row(2 * layer * width, 2 * width)),
                                    biases.empty() ? biases : biases.subspan(2 * layer * width));
    if (kept < slots)
        inputs = inputs.leadingRows(kept, slots);
    Matrix queries = withBias(project(inputs, own.query.all()), own.queryBias);
    forEachRow(keysAndValues, [&](std::size_t row) {
        const auto place = [&](Floats heads, ConstFloats norm) {
            normalise(heads, norm, m_epsilon);
            rotation.apply(heads, blocks[row / slots].anchor + row % slots);
        };
        place(keysAndValues.row(row).first(width), own.keyNorm);
        if (row % slots < kept)
            place(queries.row(row / slots * kept + row % slots), own.queryNorm);
    });
    attend(queries, keysAndValues, blocks, m_weights, layer, settings.layers[layer]);
    return mixer.after(withBias(project(queries, own.output.all()), own.outputBias), kept);
}

Matrix Network::mlp(const Matrix& states, const LayerWeights& layer, std::size_t slots) const
{
    Matrix inputs = normalised(states.copy(), layer.mlpNorm);
    const SlotMixer mixer(layer.mlpConvolution, inputs, slots);
    const Matrix both = project(mixer.before(std::move(inputs)), layer.gateAndUp.all());
    Matrix active(both.rows(), both.columns() / 2);
    forEachRow(active, [&](std::size_t row) {
        activate(both.row(row), both.row(row).subspan(active.columns()), active.row(row));
    });
    return mixer.after(project(active, layer.down.all()), slots);
}

Result<Matrix> Network::draft(std::span<const Block> blocks, const DraftSettings& settings, const Rotation& rotation,
                              std::size_t proposals) const
{
    // A slot is computed only while a wanted one can still see it.
    const std::size_t layers = m_weights.layers.size();
    std::vector<std::size_t> slots(layers + 1, settings.firstSlot() + proposals);
    for (std::size_t layer = layers; layer-- > 0;)
        slots[layer] = settings.layers[layer].isCausal ? slots[layer + 1] : settings.block;

    Matrix states(blocks.size() * slots.front(), m_weights.hiddenSize);
    std::vector<float> mask(states.columns());
    SW_TRY(embed(settings.mask, mask));
    for (std::size_t row = 0; row < states.rows(); ++row)
        std::ranges::copy(mask, states.row(row).begin());
    for (std::size_t index = 0; index < blocks.size(); ++index)
        SW_TRY(embed(blocks[index].token, states.row(index * slots.front())));

    for (std::size_t layer = 0; layer < layers; ++layer) {
        const std::size_t kept = slots[layer + 1];
        const Matrix attended = attention(states, blocks, layer, kept, settings, rotation);
        if (kept < slots[layer])
            states = states.leadingRows(kept, slots[layer]);
        addTo(states.all(), attended.all());
        addTo(states.all(), mlp(states, m_weights.layers[layer], kept).all());
    }
    Matrix proposing(blocks.size() * proposals, states.columns());
    for (std::size_t index = 0; index < blocks.size(); ++index)
        std::ranges::copy(states.row(index * slots.back() + settings.firstSlot(), proposals),
                          proposing.row(index * proposals).begin());
    return normalised(std::move(proposing), m_weights.finalNorm);
}

Matrix Network::logits(const Matrix& states, const Weights& head) const
{
    Matrix scores = project(states, head.all());
    const float multiplier = numberAt(m_fields, "output_multiplier", 1);
    const float cap = numberAt(m_fields, "final_logit_softcapping", 0);
    if (multiplier == 1 && cap <= 0)
        return scores;
    forEachRow(scores, [&](std::size_t row) {
        for (float& score : scores.row(row))
            score = cap > 0 ? cap * std::tanh(score * multiplier / cap) : score * multiplier;
    });
    return scores;
}

std::size_t Network::selectCandidate(std::span<const float> logits, std::span<const float> projected,
                                     std::int64_t predecessor) const
{
    std::vector<std::size_t> rows(logits.size());
    std::iota(rows.begin(), rows.end(), 0);
    const std::size_t count =
        std::clamp<std::size_t>(integerOf(valueAt(m_fields, "selector_top_k")).value_or(1), 1, rows.size());
    std::ranges::partial_sort(rows, rows.begin() + static_cast<std::ptrdiff_t>(count), std::greater(),
                              [&](std::size_t row) { return logits[row]; });

    std::vector<float> before(projected.size());
    std::vector<float> after(projected.size());
    std::vector<float> scores(count);
    widen(m_weights.predecessors.row(predecessor), before.data());
    std::ranges::transform(before, projected, before.begin(), std::multiplies());
    for (std::size_t index = 0; index < count; ++index) {
        widen(m_weights.successors.row(m_weights.tokenOfRow[rows[index]]), after.data());
        scores[index] = std::inner_product(before.begin(), before.end(), after.begin(), logits[rows[index]]);
    }
    return rows[indexOfLargest(scores)];
}

std::vector<std::int64_t> Network::propose(const Matrix& states, std::span<const std::int64_t> predecessors) const
{
    const bool selects = !m_weights.selectorProjection.empty();
    const Matrix scores = logits(states, m_weights.head);
    const Matrix projected = selects ? project(states, m_weights.selectorProjection.all()) : Matrix();
    std::vector<std::int64_t> tokens(states.rows());
    forEachRow(scores, [&](std::size_t row) {
        tokens[row] =
            m_weights.tokenOfRow[selects ? selectCandidate(scores.row(row), projected.row(row), predecessors[row])
                                         : indexOfLargest(scores.row(row))];
    });
    return tokens;
}

} // namespace sw
