#include "core/drafting/network/matrix.h"

#include "core/base/numbers.h"
#include "core/base/system/system.h"
#include "core/drafting/network/vectormath.h"

#include <vector>

#include <oneapi/dnnl/dnnl.hpp>

// Declared here, since clang-tidy cannot read GCC's omp.h.
extern "C" int omp_get_max_threads();
extern "C" void omp_set_num_threads(int);

namespace sw {

namespace {

/// oneDNN can emulate BF16, but FP32 is four times faster than that. The variable lets tests run both ways.
bool computesInBf16()
{
    static const bool answer = [] {
        if (const std::string chosen = environmentValue("SHAPEWRIGHT_ARITHMETIC"); !chosen.empty())
            return chosen == "bf16";
        const auto wanted = static_cast<unsigned>(dnnl::cpu_isa::avx512_core_bf16);
        return (static_cast<unsigned>(dnnl::get_effective_cpu_isa()) & wanted) == wanted;
    }();
    return answer;
}

Matrix projectInBf16(const Matrix& inputs, std::span<const std::uint16_t> weights)
{
    using dnnl::memory;
    static const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
    static dnnl::stream stream(engine);

    // oneDNN generates code for each shape and keeps it, so only a few row counts are used.
    const std::size_t step = inputs.rows() <= 256 ? 32 : 64;
    Weights narrowed(divideUp(inputs.rows(), step) * step, inputs.columns());
    std::ranges::fill(narrowed.all().subspan(inputs.all().size()), 0);
#pragma omp parallel for if (isWorthSharing(kCostOfValue * inputs.all().size()))
    for (std::size_t row = 0; row < inputs.rows(); ++row)
        narrow(inputs.row(row), narrowed.row(row).data());
    Matrix outputs(narrowed.rows(), weights.size() / inputs.columns());

    const auto describe = [](std::size_t rows, std::size_t columns, memory::data_type type, memory::format_tag order) {
        return memory::desc({static_cast<memory::dim>(rows), static_cast<memory::dim>(columns)}, type, order);
    };
    const auto from = describe(narrowed.rows(), inputs.columns(), memory::data_type::bf16, memory::format_tag::ab);
    const auto with = describe(inputs.columns(), outputs.columns(), memory::data_type::bf16, memory::format_tag::ba);
    const auto to = describe(narrowed.rows(), outputs.columns(), memory::data_type::f32, memory::format_tag::ab);
#if DNNL_VERSION_MAJOR >= 3
    const dnnl::matmul product({engine, from, with, to});
#else
    const dnnl::matmul product({dnnl::matmul::desc(from, with, to), engine});
#endif
    product.execute(stream, {{DNNL_ARG_SRC, memory(from, engine, narrowed.all().data())},
                             {DNNL_ARG_WEIGHTS, memory(with, engine, const_cast<std::uint16_t*>(weights.data()))},
                             {DNNL_ARG_DST, memory(to, engine, outputs.all().data())}});
    stream.wait();
    outputs.truncate(inputs.rows());
    return outputs;
}

/// The weights stay in BF16, which halves the memory. Each thread widens a tile that fits its cache.
Matrix projectInFloats(const Matrix& inputs, std::span<const std::uint16_t> weights)
{
    constexpr std::size_t kTileOutputs = 256;
    constexpr std::size_t kTileInputs = 768;
    Matrix outputs(inputs.rows(), weights.size() / inputs.columns());
    const auto cores = static_cast<std::size_t>(omp_get_max_threads());
    const std::size_t width = inputs.columns();
    const std::size_t evenCount = divideUp(divideUp(outputs.columns(), kTileOutputs), cores) * cores;
    const std::size_t tileOutputs = divideUp(divideUp(outputs.columns(), evenCount), 16) * 16;
    const std::size_t tileInputs = divideUp(width, divideUp(width, kTileInputs));
#pragma omp parallel for schedule(dynamic) if (isWorthSharing(inputs.rows() * weights.size()))
    for (std::size_t first = 0; first < outputs.columns(); first += tileOutputs) {
        thread_local std::vector<float> tile(kTileOutputs * kTileInputs);
        const std::size_t count = std::min(tileOutputs, outputs.columns() - first);
        for (std::size_t start = 0; start < width; start += tileInputs) {
            const std::size_t length = std::min(tileInputs, width - start);
            for (std::size_t row = 0; row < count; ++row)
                widen(weights.subspan((first + row) * width + start, length), &tile[row * length]);
            multiply({&inputs.all()[start], inputs.rows(), length, width}, {tile.data(), count, length, length},
                     Right::Transposed, &outputs.all()[first], outputs.columns(), start > 0);
        }
    }
    return outputs;
}

} // namespace

Matrix project(const Matrix& inputs, std::span<const std::uint16_t> weights)
{
    return (computesInBf16() ? projectInBf16 : projectInFloats)(inputs, weights);
}

void multiply(const Patch& left, const Patch& right, Right form, float* result, std::size_t stride, bool adds)
{
    const auto dim = [](std::size_t size) { return static_cast<dnnl_dim_t>(size); };
    // Otherwise oneDNN would wake the other cores, unless the caller already has.
    const int threads = omp_get_max_threads();
    omp_set_num_threads(1);
    const bool isTransposed = form == Right::Transposed;
    const dnnl_status_t status =
        dnnl_sgemm('N', isTransposed ? 'T' : 'N', dim(left.rows), dim(isTransposed ? right.rows : right.columns),
                   dim(left.columns), 1, left.start, dim(left.stride), right.start, dim(right.stride), adds ? 1 : 0,
                   result, dim(stride));
    omp_set_num_threads(threads);
    dnnl::error::wrap_c_api(status, "oneDNN could not multiply two matrices");
}

} // namespace sw
