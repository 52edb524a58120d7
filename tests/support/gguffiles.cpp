#include "tests/support/gguffiles.h"

#include "core/base/strings.h"
#include "tests/support/filledweights.h"

namespace sw::test {
namespace {

std::string ggufString(const std::string& text)
{
    return bytesOf<std::uint64_t>({text.size()}) + text;
}

std::uint32_t ggufTypeOf(const Json& value)
{
    return value.is_array() ? 9 : value.is_string() ? 8 : value.is_boolean() ? 7 : value.is_number_float() ? 6 : 5;
}

std::string ggufValue(const Json& value)
{
    if (value.is_array()) {
        std::string all = bytesOf<std::uint32_t>({ggufTypeOf(value.front())}) + bytesOf<std::uint64_t>({value.size()});
        for (const Json& item : value)
            all += ggufValue(item);
        return all;
    }
    if (value.is_number())
        return value.is_number_float() ? bytesOf<float>({value.get<float>()})
                                       : bytesOf<std::int32_t>({value.get<std::int32_t>()});
    return value.is_string() ? ggufString(stringOf(value)) : std::string(1, value == true ? '\1' : '\0');
}

} // namespace

std::string ggufFile(const Json& keys, const Listing& tensors)
{
    const std::map<std::string, std::uint32_t> ids = {{"F32", 0},   {"F16", 1},      {"Q4_0", 2}, {"Q8_0", 8},
                                                      {"Q4_K", 12}, {"IQ2_XXS", 16}, {"I64", 27}, {"BF16", 30}};
    const auto pad = [](std::string& bytes) { bytes.resize(divideUp(bytes.size(), 32) * 32); };
    std::string file = "GGUF" + bytesOf<std::uint32_t>({3}) + bytesOf<std::uint64_t>({tensors.size(), keys.size()});
    for (const auto& key : keys.items())
        file += ggufString(key.key()) + bytesOf<std::uint32_t>({ggufTypeOf(key.value())}) + ggufValue(key.value());
    std::string data;
    for (const auto& [name, shape, dtype, bytes] : tensors) {
        const auto id = ids.contains(dtype) ? ids.at(dtype) : static_cast<std::uint32_t>(parseUnsigned(dtype).value());
        file += ggufString(name) + bytesOf<std::uint32_t>({static_cast<std::uint32_t>(shape.size())}) +
                bytesOf(Shape(shape.rbegin(), shape.rend())) + bytesOf<std::uint32_t>({id}) +
                bytesOf<std::uint64_t>({data.size()});
        data +=
            bytes.empty() ? std::string(bytesCovering(parseDType(dtype), elementCount(shape).value()), '\0') : bytes;
        pad(data);
    }
    pad(file);
    return file + data;
}

Listing underGgufNames(Listing tensors)
{
    const std::vector<std::pair<std::string, std::string>> parts = {{"model.", ""},
                                                                    {"layers.", "blk."},
                                                                    {"input_layernorm", "attn_norm"},
                                                                    {"post_attention_layernorm", "ffn_norm"},
                                                                    {"self_attn.o_proj", "attn_output"},
                                                                    {"self_attn.", "attn_"},
                                                                    {"mlp.", "ffn_"},
                                                                    {"_proj", ""},
                                                                    {"embed_tokens", "token_embd"},
                                                                    {"lm_head", "output"},
                                                                    {"hidden_norm", "enc.output_norm"}};
    for (TensorListing& tensor : tensors) {
        for (const auto& [from, to] : parts) {
            if (const std::size_t at = tensor.name.find(from); at != std::string::npos)
                tensor.name.replace(at, from.size(), to);
        }
        tensor.name = tensor.name == "norm.weight" ? "output_norm.weight" : tensor.name;
    }
    return tensors;
}

Json ggufDrafterKeys()
{
    return {{"general.architecture", "dflash"},
            {"dflash.block_count", 2},
            {"dflash.embedding_length", 64},
            {"dflash.context_length", 4096},
            {"dflash.rope.freq_base", 250000.0},
            {"dflash.attention.layer_norm_rms_epsilon", 1e-6},
            {"dflash.block_size", 6},
            {"dflash.target_layers", {2, 6, 10}},
            {"tokenizer.ggml.mask_token_id", 200},
            {"tokenizer.ggml.tokens", std::vector<std::string>(256, "t")}};
}

} // namespace sw::test
