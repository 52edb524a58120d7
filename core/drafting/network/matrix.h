#pragma once

#include "core/base/system/system.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>

namespace sw {

/// Values row after row. A new one is not zeroed.
template <typename Value>
class Table {
public:
    Table() = default;
    Table(std::size_t rows, std::size_t columns)
        : m_rows(rows), m_columns(columns), m_values(std::make_unique_for_overwrite<Value[]>(rows * columns))
    {
        preferHugePages(m_values.get(), rows * columns * sizeof(Value));
    }

    std::size_t rows() const { return m_rows; }
    std::size_t columns() const { return m_columns; }
    bool empty() const { return m_rows == 0; }

    std::span<Value> all() { return row(0, m_rows); }
    std::span<const Value> all() const { return row(0, m_rows); }
    /// `count` rows from `first` on.
    std::span<Value> row(std::size_t first, std::size_t count = 1)
    {
        return {m_values.get() + first * m_columns, count * m_columns};
    }
    std::span<const Value> row(std::size_t first, std::size_t count = 1) const
    {
        return {m_values.get() + first * m_columns, count * m_columns};
    }

    /// `rows` is at most the present count.
    void truncate(std::size_t rows) { m_rows = rows; }

    /// A copy of the first `kept` rows of every `period`.
    Table leadingRows(std::size_t kept, std::size_t period) const
    {
        Table result(m_rows / period * kept, m_columns);
        for (std::size_t run = 0; run < m_rows / period; ++run)
            std::ranges::copy(row(run * period, kept), result.row(run * kept).begin());
        return result;
    }
    Table copy() const { return leadingRows(m_rows, m_rows); }

private:
    std::size_t m_rows = 0;
    std::size_t m_columns = 0;
    std::unique_ptr<Value[]> m_values;
};

using Matrix = Table<float>;
/// In BF16, with a row for each output, as checkpoints store a linear layer.
using Weights = Table<std::uint16_t>;

/// A pass over one value takes about as long as this many multiplications of a product.
constexpr std::size_t kCostOfValue = 50;

/// Whether work of about this many multiplications outweighs waking the other cores.
constexpr bool isWorthSharing(std::size_t work)
{
    return work > 2'000'000;
}

/// A linear layer on all cores. `weights` is whole rows, each as long as one of `inputs`.
Matrix project(const Matrix& inputs, std::span<const std::uint16_t> weights);

/// Part of a matrix.
struct Patch {
    const float* start;
    std::size_t rows;
    std::size_t columns;
    /// From one row to the next.
    std::size_t stride;
};

enum class Right { AsItIs, Transposed };

/// On the calling thread: sets `result` to `left` times `right`, or adds that to it.
void multiply(const Patch& left, const Patch& right, Right form, float* result, std::size_t stride, bool adds = false);

} // namespace sw
