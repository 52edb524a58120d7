#pragma once

#include "core/safetensors/checkpoint.h"

namespace sw {

/// A tensor laid out as rows. A matrix is itself and a vector is one column; of more dimensions, the last ones make
/// the columns.
struct MatrixSize {
    std::uint64_t rows = 0;
    std::uint64_t columns = 0;
};

MatrixSize matrixSizeOf(const Shape& shape);
/// "[3, 17]" for an index that counts through all elements.
std::string formatPosition(const Shape& shape, std::uint64_t element);

/// Fails unless the tensor's dtype is decodable and its bytes fit its shape and lie inside its file.
Result<void> checkReadable(const Checkpoint& checkpoint, const Tensor& tensor);
/// Fails with `file-changed` if the file is gone, or no longer has the size at which its header was read.
Result<std::shared_ptr<const ReadableFile>> openWeightFile(const Checkpoint& checkpoint, const WeightFile& file);
Finding fileChanged(const std::string& name);

/// Reads the values of one tensor. It needs the checkpoint only to open, and several threads may read at once.
class TensorReader {
public:
    static Result<TensorReader> open(const Checkpoint& checkpoint, const Tensor& tensor);

    const Tensor& tensor() const { return m_tensor; }
    MatrixSize size() const { return matrixSizeOf(m_tensor.shape); }
    bool usesNetwork() const { return m_usesNetwork; }
    unsigned parallelReads() const { return m_parallelReads; }

    /// `count` whole rows, one after another, in one read.
    Result<std::vector<float>> readRows(std::uint64_t first, std::uint64_t count) const;
    /// Reads the bytes of `count` elements in one read. Returns the index of element `first` within `bytes`, which is
    /// 0 unless it starts in the middle of a byte.
    Result<std::size_t> readBytes(std::uint64_t first, std::uint64_t count, std::vector<char>& bytes) const;

private:
    TensorReader() = default;

    Tensor m_tensor;
    std::shared_ptr<const ReadableFile> m_file;
    std::uint64_t m_start = 0;
    unsigned m_parallelReads = 1;
    bool m_usesNetwork = false;
};

} // namespace sw
