#include "app/cli/frame/command.h"
#include "core/inference/fields/fieldvalue.h"
#include "tests/support/languagemodels.h"
#include "tests/support/packed.h"

#include <gtest/gtest.h>

#include <random>

namespace sw::test {

namespace {

// Under the sanitizers a seed takes six times as long, and the ordinary build has already run them all.
#ifdef __SANITIZE_ADDRESS__
constexpr unsigned kSeedsPerFamily = 4;
#else
constexpr unsigned kSeedsPerFamily = 16;
#endif

/// A valid drafter of random sizes, which may coincide, as they do in real ones.
class RandomDrafter {
public:
    std::uint64_t tapCount() const { return m_sizes.taps; }

    RandomDrafter(const std::string& family, unsigned seed) : m_random(seed)
    {
        const std::uint64_t keyValueHeads = between(1, 8);
        m_sizes = {.hidden = 64 * between(1, 12),
                   .mlp = 32 * between(1, 48),
                   .layers = family == "eagle3" ? 1 : between(1, 12),
                   .heads = keyValueHeads * between(1, 6),
                   .keyValueHeads = keyValueHeads,
                   .headSize = 16U << between(0, 4),
                   .taps = family == "eagle3" ? 3 : between(1, 8)};
        m_vocabulary = between(300, 200'000);
        tensors = dflashTensors(m_sizes);
        sizes = {{"hidden_size", m_sizes.hidden},
                 {"intermediate_size", m_sizes.mlp},
                 {"num_hidden_layers", m_sizes.layers},
                 {"num_attention_heads", m_sizes.heads},
                 {"num_key_value_heads", m_sizes.keyValueHeads},
                 {"head_dim", m_sizes.headSize}};
        target = tinyTargetConfig();
        target.update({{"hidden_size", m_sizes.hidden},
                       {"vocab_size", m_vocabulary},
                       {"num_hidden_layers", between(16, 96)},
                       {"rope_theta", between(1, 10'000'000)}});
        if (family == "eagle3") {
            makeEagle3();
        } else {
            set("mask_token_id", between(0, 240));
            set("block_size", between(2, 16));
            addParts(family);
        }
        const std::string dtype = std::array{"BF16", "F16", "F32"}[between(0, 2)];
        for (TensorListing& tensor : tensors)
            tensor.dtype = tensor.dtype == "BF16" ? dtype : tensor.dtype;
        std::shuffle(tensors.begin(), tensors.end(), m_random);
        shards = between(1, 3);
    }

    Listing tensors;
    std::size_t shards = 1;
    /// What the tensors prove, by key.
    std::map<std::string, std::uint64_t> sizes;
    Json target;
    /// Give the values that no tensor records.
    std::vector<std::string> options;

private:
    std::uint64_t between(std::uint64_t least, std::uint64_t most) { return least + m_random() % (most - least + 1); }
    bool maybe() { return between(0, 1) == 1; }
    void add(const Listing& more) { tensors = with(std::move(tensors), more); }
    void set(const std::string& key, const Json& value) { options.push_back("--set=" + key + '=' + value.dump()); }

    std::uint64_t size(const std::string& key, std::uint64_t value) { return sizes[key] = value; }

    void addOwnVocabulary()
    {
        const std::uint64_t own = size("draft_vocab_size", between(1, size("vocab_size", m_vocabulary) - 1));
        add({{"lm_head.weight", {own, m_sizes.hidden}}, {"d2t", {own}, "I64"}, {"t2d", {m_vocabulary}, "BOOL"}});
    }

    void addParts(const std::string& family)
    {
        const std::uint64_t hidden = m_sizes.hidden;
        if (family == "dflash" && maybe()) {
            addOwnVocabulary();
            add({{"embed_tokens.weight", {m_vocabulary, hidden}}});
        } else if (family == "dflash2") {
            const std::uint64_t rank = size("selector_rank", 8 * between(1, 32));
            const std::uint64_t kernel = size("conv_kernel_size", between(2, 5));
            const std::uint64_t group = size("conv_group_size", 4U << between(0, 4));
            add({{"candidate_selector.predecessor_codebook", {size("vocab_size", m_vocabulary), rank}},
                 {"candidate_selector.successor_codebook", {m_vocabulary, rank}},
                 {"candidate_selector.hidden_projection.weight", {rank, hidden}}});
            const Listing convolution = {{"base_kernel", {2, kernel, hidden}},
                                         {"kernel_projection.weight", {2 * kernel * hidden / group, hidden}}};
            for (std::uint64_t layer = 0; layer < m_sizes.layers; ++layer) {
                for (const char* module : {".attention_conv.", ".mlp_conv."})
                    add(prefixed(convolution, "layers." + std::to_string(layer) + module));
            }
        } else if (family == "dspark") {
            const std::uint64_t rank = size("markov_rank", 8 * between(1, 32));
            add({{"markov_head.markov_w1.weight", {size("vocab_size", m_vocabulary), rank}},
                 {"markov_head.markov_w2.weight", {m_vocabulary, rank}}});
            if (maybe())
                add({{"confidence_head.proj.weight", {1, hidden + (maybe() ? rank : 0)}},
                     {"confidence_head.proj.bias", {1}}});
        } else if (family == "domino") {
            const std::uint64_t state = size("gru_hidden_dim", 8 * between(1, 32));
            const std::uint64_t embedding = size("emb_dim", 8 * between(1, 32));
            add({{"prefix_gru.weight_ih_l0", {3 * state, hidden}},
                 {"prefix_gru.weight_hh_l0", {3 * state, state}},
                 {"embed_proj.0.weight", {embedding, hidden + state}},
                 {"embed_proj.2.weight", {size("vocab_size", m_vocabulary), embedding}}});
            set("shift_label", maybe());
        }
    }

    void makeEagle3()
    {
        const std::uint64_t targetWidth = maybe() ? m_sizes.hidden : 64 * between(1, 12);
        target["hidden_size"] = targetWidth;
        tensors = without(tensors, "hidden_norm");
        add({{"fc.weight", {m_sizes.hidden, 3 * targetWidth}}, {"layers.0.hidden_norm.weight", {m_sizes.hidden}}});
        for (TensorListing& tensor : tensors) {
            if (tensor.name.ends_with("q_proj.weight") || tensor.name.ends_with("k_proj.weight") ||
                tensor.name.ends_with("v_proj.weight"))
                tensor.shape[1] *= 2;
        }
        addOwnVocabulary();
        if (maybe())
            return;
        // Without the norms of the heads, nothing proves their size.
        tensors = without(without(tensors, "q_norm"), "k_norm");
        set("head_dim", m_sizes.headSize);
        for (const char* key : {"head_dim", "num_attention_heads", "num_key_value_heads"})
            sizes.erase(key);
    }

    std::mt19937 m_random;
    DrafterSizes m_sizes;
    std::uint64_t m_vocabulary = 0;
};

std::string writeRandomDrafter(const TempFolder& folder, const RandomDrafter& drafter)
{
    return drafter.shards == 1 ? folder.writeWeights("d/model.safetensors", drafter.tensors)
                               : folder.writeShards("d", drafter.tensors, drafter.shards);
}

/// Exports into the folder `d` with `first` and `always`, then again with `always` alone and with nothing.
void expectExportToBeStable(const TempFolder& folder, std::vector<std::string> first,
                            const std::vector<std::string>& always)
{
    std::vector<std::string> words = {"export", folder.path("d"), "-o", folder.path("d/config.json"), "--force"};
    words.insert(words.end(), always.begin(), always.end());
    first.insert(first.begin(), words.begin(), words.end());
    const CliResult exported = runCli(first);
    ASSERT_EQ(exported.status, 0) << exported.err;
    const std::string text = folder.read("d/config.json");
    const CliResult again = runCli(words);
    EXPECT_EQ(again.status, 0) << again.err;
    EXPECT_EQ(folder.read("d/config.json"), text);
    EXPECT_EQ(runCli({"export", folder.path("d")}).out, text);
}

class RandomDrafters : public testing::TestWithParam<const char*> {};

TEST_P(RandomDrafters, InferBackToTheirSizes)
{
    for (unsigned seed = 0; seed < kSeedsPerFamily; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        const RandomDrafter drafter(GetParam(), seed);
        const TempFolder folder;
        const CliResult result = runCli({"infer", writeRandomDrafter(folder, drafter), "--json"});
        EXPECT_EQ(result.json()["kind"], GetParam());
        EXPECT_EQ(result.problems(), Codes()) << result.err;
        for (const auto& [key, size] : drafter.sizes)
            EXPECT_EQ(result.field(key), summariseValue(size) + " proven") << key;
        const CliResult paired =
            runCli({"infer", folder.path("d"), "--json", "--target", folder.writeJson("t.json", drafter.target)});
        EXPECT_EQ(paired.field("tap_count"), std::to_string(drafter.tapCount()) + " target");
    }
}

TEST_P(RandomDrafters, ExportTheSameOnceReopened)
{
    for (unsigned seed = 0; seed < kSeedsPerFamily; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        RandomDrafter drafter(GetParam(), seed);
        const TempFolder folder;
        writeRandomDrafter(folder, drafter);
        if (seed % 2 == 1 && GetParam() != std::string_view("domino"))
            drafter.options.emplace_back("--format=speculators");
        folder.writeJson("t/config.json", drafter.target);
        expectExportToBeStable(folder, drafter.options, {"--target", folder.path("t")});
    }
}

/// Leaves keys out of a config, and adds other spellings and keys that only some engines read.
Json restyled(Json config, std::mt19937& random)
{
    config.erase("shapewright");
    const auto maybe = [&] { return random() % 3 == 0; };
    for (const std::string key :
         {"rms_norm_eps", "hidden_act", "tie_word_embeddings", "torch_dtype", "attention_bias", "layer_types",
          "max_position_embeddings", "rope_parameters", "rope_theta", "num_target_layers", "norm_before_residual",
          "is_causal", "eagle_config", "has_own_lm_head"}) {
        if (random() % 6 == 0)
            config.erase(key);
    }
    if (const Json taps = valueAt(config, "dflash_config.target_layer_ids"); !taps.is_null() && maybe())
        config.update({{"eagle_aux_hidden_state_layer_ids", shiftedIds(taps, 1)}, {"target_layer_ids", taps}});
    const Json extras = {{"use_sliding_window", true},   {"max_window_layers", 28}, {"logit_scale", 0.5},
                         {"partial_rotary_factor", 0.5}, {"use_cache", false},      {"norm_output", true},
                         {"bos_token_id", nullptr}};
    for (const auto& extra : extras.items()) {
        if (maybe())
            config[extra.key()] = extra.value();
    }
    return config;
}

TEST_P(RandomDrafters, KeepEveryValueOfAConfigThatPassesCheck)
{
    int kept = 0;
    for (unsigned seed = 0; seed < 4 * kSeedsPerFamily; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        const RandomDrafter drafter(GetParam(), seed);
        const TempFolder folder;
        writeRandomDrafter(folder, drafter);
        const auto run = [&](const char* command, std::vector<std::string> words = {}) {
            words.insert(words.begin(),
                         {command, folder.path("d"), "--json", "--target", folder.writeJson("t.json", drafter.target)});
            return runCli(words);
        };
        std::mt19937 random(seed);
        const Json config = restyled(run("export", drafter.options).json().at("config"), random);
        folder.writeJson("d/config.json", config);
        const CliResult before = run("infer");
        const CliResult exported = run("export", {"-o", folder.path("d"), "--force"});
        if (exported.status != 0) {
            EXPECT_NE(before.json()["verdict"], "ready") << exported.err;
            EXPECT_EQ(Json::parse(folder.read("d/config.json")), config);
            continue;
        }
        EXPECT_EQ(run("check").status, 0) << folder.read("d/config.json");
        if (before.json()["verdict"] == "broken")
            continue;
        ++kept;
        for (const ConfigDifference& difference : diffConfigs(config, exported.json()["config"]))
            EXPECT_FALSE(difference.before) << difference.path;
        const Json fields = before.json()["fields"];
        const Json after = run("infer").json()["fields"];
        for (const auto& field : fields.items())
            EXPECT_EQ(valueAt(after, field.key() + ".value"), field.value()["value"]) << field.key();
    }
    EXPECT_GT(kept, kSeedsPerFamily);
}

INSTANTIATE_TEST_SUITE_P(, RandomDrafters, testing::Values("dflash", "dflash2", "dspark", "domino", "eagle3"),
                         [](const auto& one) { return one.param; });

TEST(OtherModels, ExportTheSameOnceReopened)
{
    const auto expectStable = [](const Listing& tensors, const std::vector<std::string>& options) {
        const TempFolder folder;
        folder.writeWeights("d/model.safetensors", tensors);
        expectExportToBeStable(folder, options, {});
    };
    for (const Listing& tensors : {llamaTensors(3), qwen3Tensors(5), deepseekTensors(), hybridTensors()})
        expectStable(tensors, {});
    for (const PackedLayout& layout : packedLayouts()) {
        SCOPED_TRACE(layout.name);
        expectStable(packed(dflashTensors(kPackableDrafter), layout.name, {"fc."}),
                     {"--set=mask_token_id=200", "--set=vocab_size=256", "--set=num_target_layers=12",
                      "--set=rope_theta=500", "--set=max_position_embeddings=4096"});
    }
}

} // namespace

} // namespace sw::test
