#pragma once

#include "core/checkpoint/tensorstore.h"
#include "core/evidence/statistics/statistics.h"
#include "core/inference/analysis.h"

namespace sw {

/// One tensor, open for a closer look. It keeps its analysis alive, and several threads may read at once.
class TensorReader {
public:
    /// Fails unless the tensor passes `checkReadable`. It reads nothing yet.
    static Result<std::shared_ptr<const TensorReader>> of(const std::shared_ptr<const Analysis>& analysis,
                                                          std::size_t index);
    TensorReader(std::shared_ptr<const Analysis> analysis, Tensor tensor);

    /// With its `valueDType`, and the shape that this gives it.
    const Tensor& tensor() const { return m_tensor; }
    MatrixSize size() const { return matrixSizeOf(m_tensor.shape); }
    const TensorStore& store() const { return m_store; }
    bool usesNetwork() const { return m_analysis->checkpoint.folder.traits().usesNetwork; }

private:
    std::shared_ptr<const Analysis> m_analysis;
    Tensor m_tensor;
    TensorStore m_store;
};

/// A rectangle of a tensor's rows and columns; see `matrixSizeOf`.
struct Region {
    std::uint64_t row = 0;
    std::uint64_t column = 0;
    std::uint64_t rows = 0;
    std::uint64_t columns = 0;

    bool operator==(const Region&) const = default;
};

/// A region at the resolution of a screen. Each cell stands for `rowStep` × `columnStep` values, fewer at the edges.
struct Tile {
    Region region;
    std::uint64_t rowStep = 1;
    std::uint64_t columnStep = 1;
    std::size_t height = 0;
    std::size_t width = 0;
    /// Row by row: the value itself or, for several, their root mean square. Not finite if any of them is not.
    std::vector<double> cells;

    bool isPooled() const { return rowStep > 1 || columnStep > 1; }
};

/// Exact counts of the finite values in bins of equal width. The last bin includes its upper edge.
struct Histogram {
    double low = 0;
    double binWidth = 1;
    std::vector<std::uint64_t> counts;

    /// The lower edge of a bin.
    double edge(std::size_t bin) const { return (low / 2 + binWidth / 2 * static_cast<double>(bin)) * 2; }
};

struct Inspection {
    Histogram histogram;
    Tile overview;
    /// The root mean square of each equal block of columns.
    std::vector<double> blockMagnitudes;
    /// The first value that is not finite or, if all are, the first of the largest magnitude; as an index through all
    /// elements.
    std::optional<std::uint64_t> extreme;
};

Result<Statistics> readStatistics(const Checkpoint& checkpoint, std::size_t tensor, const Job& job = {});
/// Reads the whole tensor again, now that its range is known. `blocks` divides the columns, or is 0.
Result<Inspection> inspect(const TensorReader& reader, const Statistics& statistics, std::size_t blocks,
                           const Job& job = {});
/// Reads every value of `region`, which lies within the tensor, into at most `side` × `side` cells.
Result<Tile> readTile(const TensorReader& reader, const Region& region, std::size_t side, const Job& job = {});
/// The values of `region` as text, row by row.
Result<std::vector<std::string>> readWindow(const TensorReader& reader, const Region& region, const Job& job = {});
/// What either of those two reads.
std::uint64_t bytesToRead(const TensorReader& reader, const Region& region);

constexpr std::size_t kTileSide = 384;

/// For a drafter's fusion matrix, the target layer that each block of its columns reads, or a null for each where only
/// their number is known. Empty for any other tensor.
std::vector<Json> tapsOf(const Analysis& analysis, const Resolution& resolution, std::size_t tensor);

} // namespace sw
