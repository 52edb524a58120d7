#include "core/evidence/probes/probes.h"

#include "core/checkpoint/tensorstore.h"
#include "core/evidence/probes/headblocks.h"

#include <algorithm>
#include <mutex>
#include <numeric>

namespace sw {

namespace {

constexpr std::size_t kMostProbedMatrices = 12;
/// Of each matrix, a corner of this many rows and columns is used.
constexpr std::uint64_t kProbedCorner = 1024;
constexpr std::uint64_t kWidestProbedRow = 65'536;
constexpr std::uint64_t kSmallestHead = 16;
constexpr std::uint64_t kLargestHead = 512;
constexpr double kLeastAgreement = 0.6;
/// Heads that share a key form larger blocks, so the smallest size that comes this near the best is taken.
constexpr double kNearTheBest = 0.85;
/// With fewer, chance alone could reach the agreement.
constexpr std::int64_t kFewestBlockVotes = 24;

bool endsWithAnyOf(std::string_view name, const std::vector<std::string>& endings)
{
    return std::ranges::any_of(endings, [&](const std::string& ending) { return name.ends_with(ending); });
}

const Field* firstFieldOf(const Fields& fields, std::initializer_list<std::string_view> keys)
{
    for (const std::string_view key : keys) {
        if (const Field* field = findField(fields, key))
            return field;
    }
    return nullptr;
}

Claim claimFromVotes(const std::map<std::uint64_t, BlockVotes>& votes, std::size_t matrices)
{
    const auto agreementOf = [](const BlockVotes& vote) {
        return vote.count >= kFewestBlockVotes ? vote.agreement() : 0;
    };
    double best = 0;
    for (const auto& [size, vote] : votes)
        best = std::max(best, agreementOf(vote));
    for (const auto& [size, vote] : votes) {
        if (best >= kLeastAgreement && agreementOf(vote) >= kNearTheBest * best) {
            return {size, Origin::Guess,
                    say("Patterns in the query and key weights suggest a head size of %1 (%2 of %3 comparisons agree, "
                        "across %4 matrices). This is only an estimate.",
                        size, (vote.count + vote.balance) / 2, vote.count, matrices)};
        }
    }
    return {.evidence = say("No head size stands out in the query and key weights.")};
}

class HeadSizeProbe final : public Probe {
public:
    explicit HeadSizeProbe(const ProbeSubject& subject);

    std::uint64_t ownBytes() const override;
    Result<void> run(const Scan& scan, ProbeReport& report, const Job& job) const override;

private:
    struct Matrix {
        const Tensor* tensor = nullptr;
        /// GPT-2 stores its outputs as columns.
        bool isTransposed = false;
    };

    static Result<std::vector<std::vector<float>>> readOutputs(const TensorStore& store, const Matrix& matrix,
                                                               const Job& job);
    Finding describe(const Claim& estimate) const;

    const ProbeSubject& m_subject;
    std::vector<Matrix> m_matrices;
    /// The sizes that the shapes allow, the smallest first.
    std::vector<std::uint64_t> m_sizes;
    /// The field that the estimate is for: `head_dim` or, in a family that has none, the number of heads.
    const Field* m_field;
    /// What the head size divides to give the field's value; 0 if the field is the head size itself.
    std::uint64_t m_width = 0;
};

HeadSizeProbe::HeadSizeProbe(const ProbeSubject& subject)
    : m_subject(subject),
      m_field(firstFieldOf(subject.resolution.fields, {"head_dim", "num_attention_heads", "n_head"}))
{
    const Analysis& analysis = subject.analysis;
    const Fields& fields = subject.resolution.fields;
    if (m_field ? m_field->withoutConfig.origin > Origin::Guess
                : !fields.empty() || !subject.circumstances["config"].is_null())
        return;
    if (m_field && m_field->key() != "head_dim") {
        const Field* width = firstFieldOf(fields, {"hidden_size", "n_embd"});
        m_width = width && width->withoutConfig.isCertain() ? integerOf(width->withoutConfig.value).value_or(0) : 0;
        if (m_width == 0)
            return;
    }

    const Json table = parseResource("head-size.json");
    const std::vector<std::string> separate = stringsOf(table["separate"]["names"]);
    const std::vector<std::string> fused = stringsOf(table["fused"]["names"]);
    std::vector<Matrix> found;
    std::uint64_t multiple = m_width;
    for (std::size_t index = 0; index < analysis.roles.size(); ++index) {
        const Tensor& tensor = analysis.checkpoint.tensors[index];
        // The scales of quantised weights would make blocks of their own.
        if (analysis.roles[index] != Role::Attention || tensor.shape.size() != 2 ||
            !isKind(tensor.dtype, DTypeKind::Float) || tensor.bytes() == 0 || tensor.shape[1] > kWidestProbedRow)
            continue;
        const bool isFused = endsWithAnyOf(tensor.name, fused);
        if (!isFused && !endsWithAnyOf(tensor.name, separate))
            continue;
        const auto [shorter, longer] = std::minmax(tensor.shape[0], tensor.shape[1]);
        const bool hasThirds = isFused && longer == 3 * shorter;
        found.push_back({&tensor, hasThirds && tensor.shape[1] == longer});
        multiple = std::gcd(multiple, hasThirds ? shorter : tensor.shape[0]);
    }
    for (std::uint64_t size = kSmallestHead; size <= std::min(multiple, kLargestHead); size += 2) {
        if (multiple % size == 0)
            m_sizes.push_back(size);
    }
    // Queries and keys alternate, so an odd step takes both.
    const std::size_t step = (found.size() + kMostProbedMatrices - 1) / kMostProbedMatrices | 1;
    for (std::size_t index = 0; index < found.size() && !m_sizes.empty(); index += step)
        m_matrices.push_back(found[index]);
}

std::uint64_t HeadSizeProbe::ownBytes() const
{
    std::uint64_t bytes = 0;
    for (const Matrix& matrix : m_matrices) {
        const Shape& shape = matrix.tensor->shape;
        bytes += bytesCovering(matrix.tensor->dtype, std::min(shape[0], kProbedCorner) * shape[1]);
    }
    return bytes;
}

Result<std::vector<std::vector<float>>> HeadSizeProbe::readOutputs(const TensorStore& store, const Matrix& matrix,
                                                                   const Job& job)
{
    constexpr std::uint64_t kRowsPerRead = 128;
    const MatrixSize size = matrixSizeOf(matrix.tensor->shape);
    const std::uint64_t rows = std::min(size.rows, kProbedCorner);
    const std::uint64_t columns = std::min(size.columns, kProbedCorner);
    std::vector<std::vector<float>> outputs(matrix.isTransposed ? columns : rows);
    for (std::uint64_t first = 0; first < rows; first += kRowsPerRead) {
        const std::uint64_t count = std::min(kRowsPerRead, rows - first);
        SW_TRY_VALUE(values, store.readFloats(*matrix.tensor, first * size.columns, count * size.columns, job));
        for (std::uint64_t row = 0; row < count; ++row) {
            for (std::uint64_t column = 0; column < columns; ++column)
                outputs[matrix.isTransposed ? column : first + row].push_back(values[row * size.columns + column]);
        }
    }
    return outputs;
}

Finding HeadSizeProbe::describe(const Claim& estimate) const
{
    if (!m_field || m_field->beforeEdit.origin != Origin::Config || m_field->beforeEdit.value == estimate.value)
        return Finding::note(Code::HeadSize, estimate.evidence);
    return Finding::note(Code::HeadSizeDiffers,
                         sentences({say("The config sets %1 to %2, but the weights suggest %3.", m_field->key(),
                                        dumpJson(m_field->beforeEdit.value), dumpJson(estimate.value)),
                                    estimate.evidence}),
                         say("Check the head counts: with wrong ones the model loads and computes nonsense."))
        .onField(m_field->key());
}

Result<void> HeadSizeProbe::run(const Scan& /*scan*/, ProbeReport& report, const Job& job) const
{
    const TensorStore store(m_subject.analysis.checkpoint);
    std::mutex mutex;
    std::map<std::uint64_t, BlockVotes> votes;
    std::size_t done = 0;
    const auto voteOnMatrix = [&](std::size_t index, unsigned) -> Result<void> {
        SW_TRY_VALUE(rows, readOutputs(store, m_matrices[index], job));
        const auto own = voteOnBlockSizes(std::move(rows), m_sizes);
        const std::lock_guard lock(mutex);
        for (const auto& [size, vote] : own) {
            votes[size].balance += vote.balance;
            votes[size].count += vote.count;
        }
        job.report(ownBytes() * ++done / m_matrices.size(), ownBytes());
        return {};
    };
    SW_TRY(store.confirmed(tryInParallel(m_matrices.size(), coreCount(), job, voteOnMatrix), job));

    Claim claim = claimFromVotes(votes, m_matrices.size());
    if (!claim.isKnown()) {
        report.statement.push_back(claim.evidence);
        return {};
    }
    if (m_width > 0)
        claim.value = m_width / claim.value.get<std::uint64_t>();
    for (const Matrix& matrix : m_matrices)
        claim.tensors.push_back(matrix.tensor->name);
    const Claim earlier = m_field ? m_field->withoutConfig : Claim();
    claim.offer(earlier.value);
    for (const Json& alternative : earlier.alternatives)
        claim.offer(alternative);
    // The estimate rests on the weights alone, while its finding speaks of the config.
    report.observations.emplace_back(m_subject.observation("head-size", {"config"})).findings = {describe(claim)};
    report.observations.emplace_back(m_subject.observation("head-size")).claims[m_field ? m_field->key() : "head_dim"] =
        claim;
    return {};
}

} // namespace

PlannedProbe planHeadSizeProbe(const ProbeSubject& subject, const Job& /*job*/)
{
    // A GGUF header states the heads, and its rows may be reordered.
    auto probe = subject.options.settlesFields && !subject.analysis.checkpoint.conversion
                     ? std::make_unique<HeadSizeProbe>(subject)
                     : nullptr;
    return probe && probe->ownBytes() > 0 ? std::move(probe) : nullptr;
}

} // namespace sw
