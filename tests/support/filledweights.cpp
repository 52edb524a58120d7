#include "tests/support/filledweights.h"

#include <algorithm>

namespace sw::test {

Listing filled(Listing tensors)
{
    for (TensorListing& tensor : tensors) {
        if (tensor.dtype != "BF16" || !tensor.bytes.empty())
            continue;
        std::vector<std::uint16_t> codes(elementCount(tensor.shape).value());
        std::uint64_t state = std::hash<std::string>()(tensor.name);
        for (std::uint16_t& code : codes) {
            state = state * 6364136223846793005U + 1442695040888963407U;
            code = static_cast<std::uint16_t>(0x3C01 | ((state >> 48) & 0x81FF));
        }
        tensor.bytes = bytesOf(codes);
    }
    return tensors;
}

Listing overwritten(Listing tensors, std::string_view name, std::size_t offset, const std::string& bytes)
{
    const auto tensor = std::ranges::find(tensors, name, &TensorListing::name);
    tensors.at(tensor - tensors.begin()).bytes.replace(offset, bytes.size(), bytes);
    return tensors;
}

std::shared_ptr<const Analysis> analysisOf(const Location& path)
{
    return analyse(path, {}).value();
}

} // namespace sw::test
