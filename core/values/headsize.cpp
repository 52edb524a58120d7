#include "core/values/headsize.h"

#include "core/values/headblocks.h"
#include "core/values/tensorreader.h"

#include <algorithm>
#include <cmath>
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
                    say("The query and key weights fall into heads of %1 rows: %2 of %3 comparisons in %4 matrices "
                        "agree. This is an estimate, not a proof.",
                        size, (vote.count + vote.balance) / 2, vote.count, matrices)};
        }
    }
    return {.evidence = say("No head size stands out in the query and key weights.")};
}

} // namespace

HeadSizeProbe::HeadSizeProbe(const Analysis& analysis, const Choices& choices, const Fields& fields)
    : m_checkpoint(&analysis.checkpoint)
{
    const Field* field = firstFieldOf(fields, {m_key, "num_attention_heads", "n_head"});
    if (field ? field->independent.origin > Origin::Guess : !fields.empty() || choices.config)
        return;
    if (field && field->key() != m_key) {
        const Field* width = firstFieldOf(fields, {"hidden_size", "n_embd"});
        m_width = width ? integerOf(width->inferred.value).value_or(0) : 0;
        if (m_width == 0)
            return;
    }
    if (field) {
        m_key = field->key();
        m_earlierGuess = field->independent;
        if (field->inferred.origin == Origin::Config)
            m_configured = field->inferred.value;
    }

    const Json table = parseResource("head-size.json");
    const std::vector<std::string> separate = stringsOf(table["separate"]["names"]);
    const std::vector<std::string> fused = stringsOf(table["fused"]["names"]);
    std::vector<Matrix> found;
    std::uint64_t multiple = m_width;
    for (std::size_t index = 0; index < analysis.roles.size(); ++index) {
        const Tensor& tensor = m_checkpoint->tensors[index];
        // The scales of quantised weights would make blocks of their own.
        if (analysis.roles[index] != Role::Attention || tensor.shape.size() != 2 || torchName(tensor.dtype).empty() ||
            tensor.bytes() == 0 || tensor.shape[1] > kWidestProbedRow)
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

std::uint64_t HeadSizeProbe::bytesToRead() const
{
    std::uint64_t bytes = 0;
    for (const Matrix& matrix : m_matrices) {
        const Shape& shape = matrix.tensor->shape;
        bytes += std::min(shape[0], kProbedCorner) * shape[1] * dtypeBits(matrix.tensor->dtype) / 8;
    }
    return bytes;
}

Result<std::vector<std::vector<float>>> HeadSizeProbe::readOutputs(const Matrix& matrix) const
{
    constexpr std::uint64_t kRowsPerRead = 128;
    const auto reader = TensorReader::open(*m_checkpoint, *matrix.tensor);
    if (!reader)
        return fail(reader.error());
    const MatrixSize size = reader->size();
    const std::uint64_t rows = std::min(size.rows, kProbedCorner);
    const std::uint64_t columns = std::min(size.columns, kProbedCorner);
    std::vector<std::vector<float>> outputs(matrix.isTransposed ? columns : rows);
    for (std::uint64_t first = 0; first < rows; first += kRowsPerRead) {
        const std::uint64_t count = std::min(kRowsPerRead, rows - first);
        const auto values = reader->readRows(first, count);
        if (!values)
            return fail(values.error());
        for (std::uint64_t row = 0; row < count; ++row) {
            for (std::uint64_t column = 0; column < columns; ++column)
                outputs[matrix.isTransposed ? column : first + row].push_back((*values)[row * size.columns + column]);
        }
    }
    return outputs;
}

Result<Claim> HeadSizeProbe::run(const Job& job) const
{
    std::mutex mutex;
    std::map<std::uint64_t, BlockVotes> votes;
    std::optional<Finding> failure;
    std::size_t done = 0;
    parallelFor(m_matrices.size(), coreCount(), job, [&](std::size_t index) {
        const auto own =
            readOutputs(m_matrices[index]).map([&](auto rows) { return voteOnBlockSizes(std::move(rows), m_sizes); });
        const std::lock_guard lock(mutex);
        if (!own) {
            failure = own.error();
            return;
        }
        for (const auto& [size, vote] : *own) {
            votes[size].balance += vote.balance;
            votes[size].count += vote.count;
        }
        job.report(bytesToRead() * ++done / m_matrices.size(), bytesToRead());
    });
    if (failure || job.cancelled())
        return fail(failure.value_or(cancellation()));

    Claim claim = claimFromVotes(votes, m_matrices.size());
    if (claim.isKnown() && m_width > 0)
        claim.value = m_width / claim.value.get<std::uint64_t>();
    for (const Matrix& matrix : m_matrices)
        claim.tensors.push_back(matrix.tensor->name);
    claim.offer(m_earlierGuess.value);
    for (const Json& alternative : m_earlierGuess.alternatives)
        claim.offer(alternative);
    return claim;
}

} // namespace sw
