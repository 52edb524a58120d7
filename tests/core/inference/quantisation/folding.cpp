#include "core/inference/analysis.h"
#include "tests/support/packed.h"

#include <filesystem>

#include <gtest/gtest.h>

namespace sw::test {

namespace {

using Shapes = std::map<std::string, Shape>;

Shapes logicalShapes(const Analysis& analysis)
{
    Shapes shapes;
    for (const Weight& weight : analysis.weights.all())
        shapes.emplace(weight.name, Shape(weight.shape.begin(), weight.shape.end()));
    return shapes;
}

std::set<std::string> schemesOf(const Analysis& analysis)
{
    std::set<std::string> schemes;
    for (const QuantModule& module : analysis.weights.quantised().all())
        schemes.insert(module.packing->scheme.describe().english());
    return schemes;
}

class Folding : public testing::Test {
protected:
    std::shared_ptr<const Analysis> open(const Listing& tensors) const
    {
        folder.writeWeights("model.safetensors", tensors);
        return analyse(folder.at(), {}).value();
    }

    TempFolder folder;
    const Listing drafter = dflashTensors(kPackableDrafter);
};

TEST_F(Folding, EveryLayoutGivesTheUnquantisedNamesShapesAndCount)
{
    const auto plain = open(drafter);
    for (const PackedLayout& layout : packedLayouts()) {
        SCOPED_TRACE(layout.name);
        const auto analysis = open(packed(drafter, layout.name));
        EXPECT_EQ(logicalShapes(*analysis), logicalShapes(*plain));
        EXPECT_EQ(analysis->parameterCount(), plain->parameterCount());
        EXPECT_EQ(schemesOf(*analysis), std::set{layout.described});
        EXPECT_EQ(problemCodes(analysis->findings()), Codes());
        EXPECT_EQ(effectiveValue(analysis->resolve({}, Catalogue()).fields, "dtype"), "bfloat16");
    }
}

TEST_F(Folding, EagleReadsTwoJoinedInputs)
{
    const auto plain = open(eagle3Tensors());
    const auto analysis = open(packed(eagle3Tensors(), "mlx8"));
    EXPECT_EQ(logicalShapes(*analysis), logicalShapes(*plain));
}

TEST_F(Folding, EachModuleHasItsOwnBits)
{
    const auto analysis = open(packed(packed(drafter, "mlx", {"down_proj", "o_proj"}), "mlx6"));
    EXPECT_EQ(logicalShapes(*analysis), logicalShapes(*open(drafter)));
    EXPECT_EQ(schemesOf(*analysis), (std::set<std::string>{"MLX 4-bit group 64", "MLX 6-bit group 64"}));
}

TEST_F(Folding, GptOssExpertsTakeTheShapeOfTheirBf16Form)
{
    const auto analysis = open({{"experts.up_blocks", {4, 96, 2, 16}, "U8"},
                                {"experts.up_bias", {4, 96}},
                                {"experts.up_scales", {4, 96, 2}, "U8"},
                                {"norm.weight", {64}}});
    EXPECT_EQ(logicalShapes(*analysis),
              (Shapes{{"experts.up", {4, 64, 96}}, {"experts.up_bias", {4, 96}}, {"norm.weight", {64}}}));
    EXPECT_EQ(analysis->parameterCount(), 4 * 64 * 96 + 4 * 96 + 64);
}

TEST_F(Folding, TheRecordedShapeSettlesWhatNoNeighbourDoes)
{
    Listing tensors = packed({{"a.weight", {8, 256}}}, "compressed8");
    const auto blank = open(tensors);
    EXPECT_EQ(blank->weights.all().front().stored, nullptr);
    EXPECT_EQ(blank->weights.all().front().packing->basis, ShapeBasis::Unknown);

    tensors.back().bytes = std::string("\x08\0\0\0\0\0\0\0\0\x01", 10);
    EXPECT_EQ(logicalShapes(*open(tensors)), (Shapes{{"a.weight", {8, 256}}}));

    tensors = packed({{"a.weight", {8, 256}}}, "nf4");
    tensors.back().bytes = R"({"quant_type": "nf4", "shape": [8, 256]})";
    tensors.back().shape = {tensors.back().bytes.size()};
    EXPECT_EQ(logicalShapes(*open(tensors)), (Shapes{{"a.weight", {8, 256}}}));
}

TEST_F(Folding, CacheScalesAreNoWeightsButAnOrdinaryScaleIs)
{
    const auto analysis = open({{"self_attn.k_scale", {}, "F32"}, {"router.scale", {64}}, {"gate.weight", {4, 64}}});
    EXPECT_EQ(logicalShapes(*analysis), (Shapes{{"router.scale", {64}}, {"gate.weight", {4, 64}}}));
}

TEST_F(Folding, ALostShardLosesNoNameAndAddsNone)
{
    const auto names = [](const Analysis& analysis) {
        std::multiset<std::string> found;
        for (const Weight& weight : analysis.weights.all())
            found.emplace(weight.name);
        return found;
    };
    for (const char* layout : {"gptq", "mlx", "fp8_block", "nf4"}) {
        const std::string shards = folder.writeShards(layout, packed(drafter, layout), 5);
        std::filesystem::remove(shards + "/model-00002-of-00005.safetensors");
        const auto analysis = analyse(folder.at(layout), {}).value();
        EXPECT_EQ(names(*analysis), names(*open(drafter))) << layout;
        EXPECT_EQ(problemCodes(analysis->findings()), Codes{"missing-shard"}) << layout;
    }
}

TEST_F(Folding, AModuleNeedsTheZeroPointsAndTheGlobalScaleOfItsPeers)
{
    const std::map<std::string, std::string> parts = {{"gptq", "qzeros"},
                                                      {"awq", "qzeros"},
                                                      {"nvfp4", "weight_scale_2"},
                                                      {"compressed_nvfp4", "weight_global_scale"}};
    for (const auto& [layout, part] : parts) {
        const auto analysis = open(without(packed(drafter, layout), "layers.1.mlp.up_proj." + part));
        EXPECT_EQ(problemCodes(analysis->findings()), Codes{"missing-tensor"}) << layout;
    }
}

TEST_F(Folding, AnyTensorOfAModuleMayHaveAnyShape)
{
    for (const PackedLayout& layout : packedLayouts()) {
        const Listing whole = packed({{"norm.weight", {256}}, {"lm_head.weight", {128, 256}}}, layout.name);
        for (std::size_t index = 1; index < whole.size(); ++index) {
            for (const Shape& shape : {Shape{}, Shape{0, 4}, Shape{1, 1}, Shape{3, 5, 7}}) {
                Listing tensors = whole;
                tensors[index].shape = shape;
                EXPECT_EQ(open(tensors)->weights.parameters().size(), tensors.size());
            }
        }
    }
}

} // namespace

} // namespace sw::test
