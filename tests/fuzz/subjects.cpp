#include "tests/fuzz/subjects.h"

#include "core/base/strings.h"
#include "core/formats/safetensors/writer.h"
#include "core/output/bundle.h"
#include "tests/support/languagemodels.h"
#include "tests/support/packed.h"

namespace sw::test {

namespace {

Subject subjectOf(Listing tensors, std::uint64_t targetWidth = 64)
{
    Json target = tinyTargetConfig();
    target["hidden_size"] = targetWidth;
    return {std::move(tensors), std::move(target)};
}

std::vector<Subject> makeSubjects()
{
    const std::string adapted = "base_model.model.model.layers.3.self_attn.q_proj";
    const Listing vision = {{"visual.patch_embed.proj.weight", {32, 3, 2, 4, 4}},
                            {"visual.pos_embed.weight", {16, 32}},
                            {"visual.blocks.0.attn.qkv.weight", {96, 32}},
                            {"visual.blocks.0.mlp.linear_fc1.weight", {48, 32}},
                            {"visual.merger.linear_fc2.weight", {64, 128}}};
    const Listing fusedExperts = {{"model.layers.0.mlp.gate.weight", {4, 64}},
                                  {"model.layers.0.mlp.experts.gate_up_proj", {4, 96, 64}},
                                  {"model.layers.0.mlp.experts.down_proj", {4, 64, 48}}};
    std::vector<Subject> all;
    for (const Listing& tensors : {
             dflashTensors(),
             ownVocabularyTensors(),
             dflash2Tensors(),
             dsparkTensors(),
             dominoTensors(),
             eagle3Tensors(),
             prefixed(dflashTensors(), "_orig_mod."),
             with(qwen3Tensors(1), prefixed(dflashTensors(), "draft_model.")),
             llamaTensors(),
             qwen3Tensors(),
             without(qwen3Tensors(1), "lm_head"),
             with(without(qwen3Tensors(1), "mlp."), fusedExperts),
             deepseekTensors(),
             hybridTensors(),
             with(hybridTensors(), prefixed(vision, "model.")),
             packed(qwen3Tensors(1), "mlx8", {"embed"}),
             packed(deepseekTensors(), "fp8_block", {"embed", "head", "mlp.gate."}),
             Listing{{adapted + ".lora_A.weight", {2, 16}}, {adapted + ".lora_B.weight", {32, 2}}},
         })
        all.push_back(subjectOf(tensors));
    all.push_back(subjectOf(dflashTensors(kQwen27bDrafter), kQwen27bDrafter.hidden));
    DrafterSizes packable = kPackableDrafter;
    packable.layers = 1;
    for (const PackedLayout& layout : packedLayouts())
        all.push_back(subjectOf(packed(dflashTensors(packable), layout.name, {"fc."}), packable.hidden));
    return all;
}

void putWeightFile(MemoryStorage& files, const std::string& path, std::span<const TensorListing> tensors)
{
    std::string header = R"({"__metadata__":{"format":"pt"})";
    std::uint64_t end = 0;
    for (const TensorListing& tensor : tensors) {
        const std::uint64_t begin = end;
        end += bytesCovering(parseDType(tensor.dtype), elementCount(tensor.shape).value_or(0));
        header.append(",").append(dumpJson(tensor.name)).append(R"(:{"dtype":)").append(dumpJson(tensor.dtype));
        header.append(R"(,"shape":)").append(dumpJson(tensor.shape)).append(R"(,"data_offsets":[)");
        header.append(std::to_string(begin)).append(",").append(std::to_string(end)).append("]}");
    }
    const std::string start = framed(header + '}');
    files.put(path, start, saturatingSum(start.size(), end));
}

} // namespace

const std::vector<Subject>& subjects()
{
    static const std::vector<Subject> all = makeSubjects();
    return all;
}

std::string listingText(const Listing& tensors)
{
    std::string text;
    for (const TensorListing& tensor : tensors) {
        text.append(tensor.name).append(" ").append(tensor.dtype);
        for (const std::uint64_t size : tensor.shape)
            text.append(" ").append(std::to_string(size));
        text += '\n';
    }
    return text;
}

Listing parseListing(std::string_view text)
{
    Listing tensors;
    for (const std::string_view line : split(text, "\n")) {
        const auto words = split(line, " ");
        if (words.size() < 2)
            continue;
        TensorListing tensor{.name = std::string(words[0]), .dtype = std::string(words[1])};
        for (const std::string_view word : std::span(words).subspan(2)) {
            if (const auto size = parseUnsigned(word))
                tensor.shape.push_back(*size);
        }
        tensors.push_back(std::move(tensor));
    }
    return tensors;
}

void putWeights(MemoryStorage& files, const std::string& folder, const Listing& tensors, std::size_t shards)
{
    const std::vector<std::string> names = standardWeightNames(shards);
    for (std::size_t shard = 0; shard < shards; ++shard) {
        const std::size_t first = shard * tensors.size() / shards;
        const std::size_t end = (shard + 1) * tensors.size() / shards;
        putWeightFile(files, folder + '/' + names[shard], std::span(tensors).subspan(first, end - first));
    }
}

} // namespace sw::test
