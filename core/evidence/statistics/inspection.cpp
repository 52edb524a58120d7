#include "core/evidence/statistics/inspection.h"

#include "core/evidence/statistics/scan.h"
#include "core/inference/packing/moduletensors.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>

namespace sw {

namespace {

/// Whether to read through the columns outside the region too, because a read for each row would cost more.
bool readsWholeRows(const TensorReader& reader, const Region& region)
{
    const std::uint64_t skipped = bytesCovering(reader.tensor().dtype, reader.size().columns - region.columns);
    return skipped <= (reader.usesNetwork() ? 256U << 10 : 8U << 10);
}

/// Consecutive values of one row, not yet decoded. `row` and `column` count from the region's corner.
struct RowPart {
    std::uint64_t row;
    std::uint64_t column;
    const char* bytes;
    std::size_t first;
    std::size_t count;
};

/// Hands `use` the whole region in order, in parts of at most `longest` values.
template <typename Use>
Result<void> walkRegion(const TensorReader& reader, const Region& region, std::size_t longest, const Job& job, Use use)
{
    const std::uint64_t perRead = elementsIn(reader.tensor().dtype, reader.usesNetwork() ? 4U << 20 : 256U << 10);
    const std::uint64_t columns = reader.size().columns;
    const bool wholeRows = readsWholeRows(reader, region);
    const auto endOfRow = [&](std::uint64_t row) {
        return (region.row + row) * columns + region.column + region.columns;
    };
    std::vector<char> bytes;
    std::uint64_t heldFrom = 0;
    std::uint64_t heldUntil = 0;
    std::size_t start = 0;
    for (std::uint64_t row = 0; row < region.rows; ++row) {
        for (std::uint64_t column = 0; column < region.columns;) {
            const std::uint64_t element = endOfRow(row) - region.columns + column;
            if (element >= heldUntil) {
                heldFrom = element;
                heldUntil = std::min(element + perRead, endOfRow(wholeRows ? region.rows - 1 : row));
                SW_TRY_VALUE(first,
                             reader.store().readElements(reader.tensor(), heldFrom, heldUntil - heldFrom, bytes, job));
                start = first;
            }
            const auto count = std::min<std::size_t>({longest, region.columns - column, heldUntil - element});
            use(RowPart{row, column, bytes.data(), start + element - heldFrom, count});
            column += count;
        }
    }
    return {};
}

/// Adds the square of each value to the sum of its group of `step` columns.
void addSquares(std::span<const double> values, std::uint64_t column, std::uint64_t step, double* sums)
{
    sums += column / step;
    for (std::size_t room = step - column % step; !values.empty(); room = step, ++sums) {
        const auto group = values.first(std::min(room, values.size()));
        double sum = 0;
        for (const double value : group)
            sum += value * value;
        *sums += sum;
        values = values.subspan(group.size());
    }
}

/// Sees each part of a band of rows, on that band's thread.
using BandWatcher =
    std::function<void(std::size_t band, std::uint64_t row, std::uint64_t column, std::span<const double> values)>;
constexpr std::size_t kMostBands = 32;

Result<Tile> poolRegion(const TensorReader& reader, const Region& region, std::size_t side, const Job& job,
                        const BandWatcher& watch)
{
    if (region.rows == 0 || region.columns == 0)
        return Tile{region};
    Tile tile{region, divideUp(region.rows, side), divideUp(region.columns, side)};
    tile.height = divideUp(region.rows, tile.rowStep);
    tile.width = divideUp(region.columns, tile.columnStep);
    tile.cells.resize(tile.height * tile.width);

    // A band is whole rows of cells, so no two threads share a cell.
    constexpr std::uint64_t kWorthABand = 1U << 20;
    const std::uint64_t wanted =
        std::min(divideUp(bytesToRead(reader, region), kWorthABand), std::uint64_t{kMostBands});
    const std::uint64_t bandRows = divideUp(tile.height, std::max<std::uint64_t>(wanted, 1)) * tile.rowStep;
    const std::size_t bands = divideUp(region.rows, bandRows);
    std::atomic<std::size_t> done = 0;
    const auto poolBand = [&](std::size_t band, unsigned) {
        const std::uint64_t top = band * bandRows;
        const Region part{region.row + top, region.column, std::min(bandRows, region.rows - top), region.columns};
        std::array<double, 2048> block;
        auto walked = walkRegion(reader, part, block.size(), job, [&](const RowPart& row) {
            const std::span values(block.data(), row.count);
            dtypeInfo(reader.tensor().dtype).decode(row.bytes, row.first, values);
            double* cells = &tile.cells[(top + row.row) / tile.rowStep * tile.width];
            if (tile.isPooled())
                addSquares(values, row.column, tile.columnStep, cells);
            else
                std::ranges::copy(values, cells + row.column);
            if (watch)
                watch(band, top + row.row, row.column, values);
        });
        job.report(++done, bands);
        return walked;
    };
    SW_TRY(reader.store().confirmed(tryInParallel(bands, reader.store().parallelReads(), job, poolBand), job));
    for (std::size_t cell = 0; cell < tile.cells.size() && tile.isPooled(); ++cell) {
        const std::uint64_t rows = std::min(tile.rowStep, region.rows - cell / tile.width * tile.rowStep);
        const std::uint64_t columns = std::min(tile.columnStep, region.columns - cell % tile.width * tile.columnStep);
        tile.cells[cell] = std::sqrt(tile.cells[cell] / static_cast<double>(rows * columns));
    }
    return tile;
}

Histogram emptyHistogram(const Statistics& statistics, DType dtype)
{
    constexpr std::size_t kBins = 64;
    if (statistics.finite == 0)
        return {};
    // Divided first, since the range of F64 values may itself overflow.
    const double width = statistics.max / kBins - statistics.min / kBins;
    if (!std::isnormal(width))
        return {statistics.min, 1, {0}};
    if (!isKind(dtype, DTypeKind::Integer))
        return {statistics.min, width, std::vector<std::uint64_t>(kBins)};
    // Each bin holds equally many whole numbers, or the bars would alternate.
    const double whole = std::floor(width) + 1;
    const auto bins = static_cast<std::size_t>((statistics.max - statistics.min) / whole) + 1;
    return {statistics.min, whole, std::vector<std::uint64_t>(bins)};
}

void countInto(Histogram& histogram, std::span<const double> values)
{
    const double low = histogram.low / 2;
    const double width = histogram.binWidth / 2;
    const auto last = static_cast<double>(histogram.counts.size()) - 1;
    for (const double value : values) {
        if (std::isfinite(value) && last >= 0)
            ++histogram.counts[static_cast<int>(std::clamp((value / 2 - low) / width, 0.0, last))];
    }
}

} // namespace

TensorReader::TensorReader(std::shared_ptr<const Analysis> analysis, Tensor tensor)
    : m_analysis(std::move(analysis)), m_tensor(std::move(tensor)), m_store(m_analysis->checkpoint)
{
}

Result<std::shared_ptr<const TensorReader>> TensorReader::of(const std::shared_ptr<const Analysis>& analysis,
                                                             std::size_t index)
{
    Tensor tensor = analysis->checkpoint.tensors[index];
    SW_TRY(checkReadable(analysis->checkpoint, tensor));
    if (const DType dtype = valueDType(analysis->checkpoint, tensor); dtype != tensor.dtype) {
        const std::uint64_t each = elementsIn(dtype, dtypeInfo(tensor.dtype).blockBytes);
        tensor.dtype = dtype;
        if (each > 1)
            tensor.shape.push_back(each);
    }
    return std::make_shared<const TensorReader>(analysis, std::move(tensor));
}

Result<Statistics> readStatistics(const Checkpoint& checkpoint, std::size_t tensor, const Job& job)
{
    const Scan scan = scanValues(checkpoint, {.tensors = {tensor}}, job);
    if (!scan.tensors.front())
        return fail(scan.findings.front());
    return scan.tensors.front()->statistics;
}

Result<Inspection> inspect(const TensorReader& reader, const Statistics& statistics, std::size_t blocks, const Job& job)
{
    const MatrixSize size = reader.size();
    const std::uint64_t blockColumns = blocks == 0 ? 0 : size.columns / blocks;
    Inspection whole{.histogram = emptyHistogram(statistics, reader.tensor().dtype),
                     .blockMagnitudes = std::vector<double>(blocks)};
    std::vector<Inspection> bands(kMostBands, whole);
    const double largest = -statistics.min > statistics.max ? statistics.min : statistics.max;
    auto overview = poolRegion(
        reader, {0, 0, size.rows, size.columns}, kTileSide, job,
        [&](std::size_t band, std::uint64_t row, std::uint64_t column, std::span<const double> values) {
            if (const auto found = std::ranges::find(values, largest); found != values.end() && !bands[band].extreme)
                bands[band].extreme = row * size.columns + column + (found - values.begin());
            countInto(bands[band].histogram, values);
            if (blockColumns > 0)
                addSquares(values, column, blockColumns, bands[band].blockMagnitudes.data());
        });
    SW_TRY(overview);
    whole.overview = std::move(*overview);
    whole.extreme = statistics.firstNan ? statistics.firstNan : statistics.firstInfinity;
    for (const Inspection& band : bands) {
        whole.extreme = whole.extreme ? whole.extreme : band.extreme;
        auto& counts = whole.histogram.counts;
        std::ranges::transform(counts, band.histogram.counts, counts.begin(), std::plus());
        std::ranges::transform(whole.blockMagnitudes, band.blockMagnitudes, whole.blockMagnitudes.begin(), std::plus());
    }
    for (double& magnitude : whole.blockMagnitudes)
        magnitude = std::sqrt(magnitude / static_cast<double>(size.rows * blockColumns));
    return whole;
}

Result<Tile> readTile(const TensorReader& reader, const Region& region, std::size_t side, const Job& job)
{
    return poolRegion(reader, region, side, job, {});
}

Result<std::vector<std::string>> readWindow(const TensorReader& reader, const Region& region, const Job& job)
{
    std::vector<std::string> texts;
    const auto walked = walkRegion(reader, region, region.columns, job, [&](const RowPart& row) {
        for (std::size_t index = 0; index < row.count; ++index)
            texts.push_back(formatElement(reader.tensor().dtype, row.bytes, row.first + index));
    });
    return reader.store().confirmed(walked, job).map([&] { return std::move(texts); });
}

std::uint64_t bytesToRead(const TensorReader& reader, const Region& region)
{
    const std::uint64_t columns = readsWholeRows(reader, region) ? reader.size().columns : region.columns;
    return bytesCovering(reader.tensor().dtype, region.rows * columns);
}

std::vector<Json> tapsOf(const Analysis& analysis, const Resolution& resolution, std::size_t tensor)
{
    constexpr std::uint64_t kMostTaps = 256;
    const Tensor& stored = analysis.checkpoint.tensors[tensor];
    if (!analysis.identity().isDrafter || analysis.roles[tensor] != Role::Fusion || stored.shape.size() != 2 ||
        !stored.name.ends_with("fc.weight") || stored.elements() == 0)
        return {};
    const std::uint64_t columns = stored.shape[1];
    const Json& layers = effectiveValue(resolution.fields, "target_layer_ids");
    if (layers.is_array() && !layers.empty() && columns % layers.size() == 0)
        return {layers.begin(), layers.end()};
    const auto count = integerOf(effectiveValue(resolution.fields, "tap_count")).value_or(0);
    return std::vector<Json>(count > 0 && count <= std::int64_t{kMostTaps} && columns % count == 0 ? count : 0);
}

} // namespace sw
