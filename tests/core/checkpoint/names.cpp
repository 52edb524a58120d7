#include "core/base/strings.h"
#include "core/checkpoint/tree/tensortree.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace sw::test {

namespace {

TEST(Names, NaturalOrderIsATotalOrder)
{
    const std::vector<std::string> sorted = {
        "",    "1",  "a", "a.0", "a.2", "a.2.b", "a.02", "a.10", "a.10.b", "a.10b", "a.99999999999999999999999",
        "a.b", "a1", "a_"};
    for (std::size_t left = 0; left < sorted.size(); ++left) {
        for (std::size_t right = 0; right < sorted.size(); ++right)
            EXPECT_EQ(naturalLess(sorted[left], sorted[right]), left < right) << sorted[left] << " < " << sorted[right];
    }
}

TEST(Names, CannotActOnATerminalOrAPattern)
{
    EXPECT_EQ(printable("a\x1B[2J\u009Bé\xFF"), "a\\u001b[2J\\u009bé\uFFFD");
    EXPECT_EQ(say("%1 and %2", "%2", 5).english(), "%2 and 5");
    EXPECT_EQ(say("%1: %2", "name", say("name")).render([](const std::string& pattern) {
        return pattern == "name" ? "名" : pattern;
    }),
              "name: 名");
}

TEST(Names, RolesFollowTheirPrecedence)
{
    const std::vector<std::pair<std::string, std::string>> expected = {
        {"fc.weight", "fusion"},
        {"model.embed_tokens.weight", "embedding"},
        {"layers.0.self_attn.q_proj.weight", "attention"},
        {"layers.0.self_attn.q_norm.weight", "norm"},
        {"layers.0.post_attention_layernorm.weight", "norm"},
        {"layers.0.linear_attn.conv1d.weight", "linear-attention"},
        {"layers.0.mlp.gate_proj.weight", "mlp"},
        {"layers.0.mlp.gate.weight", "router"},
        {"layers.0.mlp.experts.7.gate_proj.weight_scale_inv", "expert"},
        {"layers.0.self_attn.q_proj.lora_A.weight", "adapter"},
        {"model.visual.blocks.0.attn.qkv.weight", "vision"},
        {"encoder.layer.0.attention.output.dense.weight", "attention"},
        {"encoder.layer.0.output.dense.weight", "mlp"},
        {"h.0.ln_1.bias", "norm"},
        {"gpt_neox.embed_in.weight", "embedding"},
        {"embed_out.weight", "head"},
        {"encoder.conv1.weight", "convolution"},
        {"mystery", "other"},
    };
    std::vector<Tensor> tensors;
    tensors.reserve(expected.size());
    for (const auto& [name, role] : expected)
        tensors.push_back({.name = name});
    const std::vector<Role> roles = assignRoles(tensors);
    for (std::size_t index = 0; index < roles.size(); ++index)
        EXPECT_EQ(roleName(roles[index]), expected[index].second) << expected[index].first;
    // In a network without attention, fc is the classifier.
    EXPECT_EQ(assignRoles(std::span(tensors).first(1)), std::vector{Role::Head});
}

TEST(Names, TreeFoldsOnlyNeighboursThatAreAlike)
{
    std::vector<Tensor> tensors;
    for (const std::string layer : {"0", "1", "2", "3", "5"}) {
        for (const char* part : {".a", ".b"})
            tensors.push_back({.name = "h." + layer + part, .shape = {layer == "2" ? 9U : 4U}, .end = 1});
    }
    const std::vector<Role> roles(tensors.size(), Role::Mlp);
    const std::vector<std::uint64_t> parameters(tensors.size(), 10);
    const TensorTree tree(tensors, roles, parameters);
    const TreeLayout layout(tree, {.foldsRepeats = true});
    std::string rows;
    for (const NodeId layer : layout.children(layout.children(0)[0]))
        rows.append(tree.label(layer)).append(':' + std::to_string(layout.totals(layer).parameters) + ' ');
    EXPECT_EQ(rows, "0:40 2:20 3:20 5:20 ");
    EXPECT_EQ(layout.totals(0).parameters, 100U);
}

} // namespace

} // namespace sw::test
