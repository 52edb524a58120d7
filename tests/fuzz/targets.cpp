#include "tests/fuzz/targets.h"

#include "core/base/strings.h"
#include "core/formats/format.h"
#include "core/formats/safetensors/header.h"
#include "core/formats/safetensors/writer.h"
#include "core/formats/shardindex.h"
#include "core/inference/families/families.h"
#include "core/inference/fields/fieldvalue.h"
#include "core/output/bundle.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/subjects.h"
#include "tests/support/drafters.h"
#include "tests/support/filledweights.h"
#include "tests/support/gguffiles.h"
#include "tests/support/torchfiles.h"

#include <algorithm>

namespace sw::test {

namespace {

// The bits of an input's third byte. The three above them choose the engine.
constexpr unsigned kWithTarget = 1;
constexpr unsigned kWithConfig = 2;
constexpr unsigned kWithEdits = 4;
constexpr unsigned kAsSpeculators = 8;
/// Reads the values too or, for a catalogue, names its last drafter with `--as`.
constexpr unsigned kThorough = 16;
constexpr unsigned kExportable = kWithTarget | kWithEdits;

enum HeaderPart { WholeFile, HeaderJson, ListedTensors, ListedShards, HeaderPartCount };
enum ConfigPart { OwnConfig, TargetConfig, TemplateConfig, Edits, Tokenizer, TokenizerConfig, ConfigPartCount };

struct FuzzInput {
    explicit FuzzInput(std::string_view bytes) : file(bytes.substr(std::min(kSelectorBytes, bytes.size())))
    {
        const auto byte = [&](std::size_t at) { return at < bytes.size() ? static_cast<std::uint8_t>(bytes[at]) : 0U; };
        subject = byte(0) % subjects().size();
        part = byte(1);
        options = byte(2);
    }

    bool has(unsigned option) const { return (options & option) != 0; }

    std::string file;
    std::size_t subject;
    unsigned part;
    unsigned options;
};

std::string seedOf(std::size_t subject, unsigned part, unsigned options, const std::string& file)
{
    return std::string{static_cast<char>(subject), static_cast<char>(part), static_cast<char>(options)} + file;
}

struct Disk {
    std::shared_ptr<MemoryStorage> files = std::make_shared<MemoryStorage>();

    Location at(const std::string& path) const { return {files, path}; }

    std::shared_ptr<const JsonFile> readAs(const std::string& path, const std::string& bytes) const
    {
        files->put(path, bytes);
        auto file = readJsonFile(at(path), {});
        return file ? std::make_shared<const JsonFile>(std::move(*file)) : nullptr;
    }
};

const Catalogue& builtInCatalogue()
{
    static const Catalogue catalogue = Catalogue::builtIn();
    return catalogue;
}

std::shared_ptr<Target> targetFrom(const Json& config)
{
    auto target = Target::fromConfig(config, "/target");
    return target ? std::make_shared<Target>(std::move(*target)) : nullptr;
}

/// A subject as it opens, and the choices that let it export.
struct OpenSubject {
    explicit OpenSubject(const Subject& subject)
    {
        const Disk disk;
        putWeights(*disk.files, "/model", subject.tensors);
        analysis = analyse(disk.at("/model"), {}).value();
        if (analysis->identity().isDrafter) {
            context.choices.target = targetFrom(subject.target);
            context.choices.edits = {{"mask_token_id", "200"}};
        }
        config = disk.readAs("/model/config.json", exported(ConfigFormat::Native));
    }

    std::string exported(ConfigFormat format) const
    {
        Context inFormat = context;
        inFormat.choices.format = format;
        return configText({*analysis, inFormat, analysis->resolve(inFormat, builtInCatalogue()), builtInCatalogue()})
            .value_or("{}");
    }

    std::shared_ptr<const Analysis> analysis;
    Context context;
    std::shared_ptr<const JsonFile> config;
};

const OpenSubject& openSubject(std::size_t index)
{
    static std::map<std::size_t, OpenSubject> opened;
    return opened.try_emplace(index, subjects()[index]).first->second;
}

Context contextFor(const FuzzInput& input)
{
    const OpenSubject& subject = openSubject(input.subject);
    const std::size_t engine = (input.options >> 5U) % (engines().size() + 1);
    Context context{.choices = {.engine = engine == 0 ? nullptr : &engines()[engine - 1]}};
    if (input.has(kWithTarget))
        context.choices.target = subject.context.choices.target;
    if (input.has(kWithConfig))
        context.inputs.ownConfig = subject.config;
    if (input.has(kWithEdits))
        context.choices.edits = subject.context.choices.edits;
    if (input.has(kAsSpeculators))
        context.choices.format = ConfigFormat::Speculators;
    return context;
}

std::optional<std::string> exerciseFolder(const Disk& disk, const FuzzInput& input)
{
    const auto analysis = analyse(disk.at("/model"), {});
    if (!analysis)
        return std::nullopt;
    exerciseTensors(**analysis, builtInCatalogue(), input.has(kThorough));
    return exerciseChoices(**analysis, contextFor(input), builtInCatalogue());
}

std::optional<std::string> fuzzHeader(std::string_view bytes)
{
    const FuzzInput input(bytes);
    const Disk disk;
    const unsigned part = input.part % HeaderPartCount;
    if (part == WholeFile) {
        disk.files->put("/model/model.safetensors", input.file);
    } else if (part == HeaderJson) {
        const std::string start = framed(input.file);
        disk.files->put("/model/model.safetensors", start,
                        start.size() + openSubject(input.subject).analysis->byteCount());
    } else {
        putWeights(*disk.files, "/model", parseListing(input.file), part == ListedShards ? 2 : 1);
    }
    return exerciseFolder(disk, input);
}

std::vector<std::string> headerSeeds()
{
    std::vector<std::string> seeds = {
        seedOf(0, WholeFile, kThorough, framed(R"({"a":{"dtype":"F16","shape":[2],"data_offsets":[0,4]}})") + "abcd"),
        seedOf(0, WholeFile, 0, "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n")};
    for (std::size_t index = 0; index < subjects().size(); ++index) {
        const std::string listing = listingText(subjects()[index].tensors);
        seeds.push_back(seedOf(index, ListedTensors, kExportable, listing));
        seeds.push_back(seedOf(index, ListedShards, kWithTarget | kWithConfig | kThorough, listing));
    }
    const Checkpoint& first = openSubject(0).analysis->checkpoint;
    const std::string file = first.locationOf(first.files.front()).readAll(kMaxConfigBytes, {}).value();
    seeds.push_back(seedOf(0, HeaderJson, kExportable, file.substr(8, elementAt<std::uint64_t>(file.data(), 0))));
    return seeds;
}

/// For a format in which few changes leave a model to export: the first name that it lists.
std::optional<std::string> exerciseFile(const Disk& disk, const FuzzInput& input)
{
    exerciseFolder(disk, input);
    const auto checkpoint = openCheckpoint(disk.at("/model"), {});
    return checkpoint && !checkpoint->tensors.empty() ? std::optional(checkpoint->tensors.front().name) : std::nullopt;
}

enum TorchPart { WholeArchive, PickleAlone, TorchPartCount };

std::optional<std::string> fuzzPyTorch(std::string_view bytes)
{
    const FuzzInput input(bytes);
    const Disk disk;
    // In an archive that we make, a changed pickle still gives its checksum.
    disk.files->put("/model/training_state.pt",
                    input.part % TorchPartCount == WholeArchive
                        ? input.file
                        : torchFile(input.file, std::vector<std::string>(16, std::string(1024, '<'))));
    return exerciseFile(disk, input);
}

constexpr DrafterSizes kSmallestDrafter{
    .hidden = 8, .mlp = 6, .layers = 1, .heads = 2, .keyValueHeads = 1, .headSize = 2, .taps = 3};

std::vector<std::string> pyTorchSeeds()
{
    const Json state = {
        {"dflash_target_layer_ids", {1, 5, 9}}, {"dflash_block_size", 6}, {"dflash_mask_token_id", 200}};
    const std::string file = torchFile(filled(dflashTensors(kSmallestDrafter)), "draft_state_dict", state);
    const std::size_t start = file.find("\x80\x02") + 2;
    return {seedOf(0, WholeArchive, kThorough, file),
            seedOf(0, PickleAlone, kThorough, file.substr(start, file.find(".PK\7") - start))};
}

std::optional<std::string> fuzzGguf(std::string_view bytes)
{
    const FuzzInput input(bytes);
    const Disk disk;
    disk.files->put("/model/model.gguf", input.file);
    if (const auto analysis = analyse(disk.at("/model"), {}); analysis && (*analysis)->checkpoint.conversion)
        (void)targetFromGguf((*analysis)->checkpoint, (*analysis)->record(), "target", {});
    return exerciseFile(disk, input);
}

std::vector<std::string> ggufSeeds()
{
    const Listing drafter = underGgufNames(filled(dflashTensors(kSmallestDrafter)));
    const Listing hybrid = {{"blk.0.ssm_beta_alpha.weight", {4, 32}, "Q4_0"},
                            {"blk.0.ffn_up_exps.weight", {2, 2, 256}, "Q4_K"},
                            {"blk.1.ssm_conv1d.weight", {4, 2}, "F32"}};
    const Json keys = {{"general.architecture", "qwen35"},
                       {"qwen35.block_count", 2},
                       {"qwen35.nextn_predict_layers", 1},
                       {"qwen35.ssm.time_step_rank", 2}};
    return {seedOf(0, 0, kThorough, ggufFile(ggufDrafterKeys(), drafter)),
            seedOf(0, 0, kThorough, ggufFile(keys, hybrid))};
}

std::optional<std::string> fuzzTrainerRecord(std::string_view bytes)
{
    const FuzzInput input(bytes);
    const Disk disk;
    putWeights(*disk.files, "/model", subjects()[input.subject].tensors);
    if (input.part % 3 == 2)
        disk.files->put("/model/modelopt_state.pth", torchFile(input.file));
    else
        disk.files->put(input.part % 3 == 0 ? "/model/run.yaml" : "/model/train_command.txt", input.file);
    return exerciseFolder(disk, input);
}

std::vector<std::string> trainerRecordSeeds()
{
    const Json modes = Json::array(
        {Json::array({"dflash", {{"config", {{"dflash_block_size", 6}, {"dflash_draft_attention", "causal"}}}}})});
    return {
        seedOf(0, 0, kExportable,
               "train:\n  draft: {target_layer_ids: [2, 6, 10], sliding_window: 64}\n  dflash:\n    block_size: 6\n"),
        seedOf(0, 1, kExportable | kWithConfig,
               "# x\ntrain --target-layer-ids 2 6 10 --block-size=6 --no-sample-from-anchor\n"),
        seedOf(0, 2, kExportable, pickled::value({{"modelopt_state_dict", modes}}))};
}

constexpr std::size_t kIndexedShards = 3;

std::optional<std::string> fuzzIndex(std::string_view bytes)
{
    const FuzzInput input(bytes);
    const Disk disk;
    // With another number of shards than the seeds', the index is a stale one.
    putWeights(*disk.files, "/model", subjects()[input.subject].tensors, input.part % 4 == 1 ? 1 : kIndexedShards);
    if (input.part % 4 == 2)
        (void)disk.files->remove("/model/" + standardWeightNames(kIndexedShards).back());
    else if (input.part % 4 == 3)
        putWeights(*disk.files, "/model", eagle3Tensors());
    disk.files->put("/model/model.safetensors.index.json", input.file);
    return exerciseFolder(disk, input);
}

std::vector<std::string> indexSeeds()
{
    std::vector<std::string> seeds;
    for (std::size_t index = 0; index < subjects().size(); ++index) {
        const Disk disk;
        putWeights(*disk.files, "/model", subjects()[index].tensors, kIndexedShards);
        const Checkpoint checkpoint = openCheckpoint(disk.at("/model"), {}).value();
        seeds.push_back(
            seedOf(index, 0, kExportable, indexTextFor(checkpoint.tensors, standardWeightNames(kIndexedShards))));
    }
    return seeds;
}

std::optional<std::string> fuzzConfig(std::string_view bytes)
{
    const FuzzInput input(bytes);
    const Disk disk;
    Context context = contextFor(input);
    const unsigned part = input.part % ConfigPartCount;
    if (part == Edits) {
        for (const std::string_view line : split(input.file, "\n")) {
            if (const std::size_t equals = line.find('='); equals != std::string_view::npos)
                context.choices.edits[std::string(line.substr(0, equals))] = line.substr(equals + 1);
        }
    } else if (part == Tokenizer || part == TokenizerConfig) {
        disk.files->put(part == Tokenizer ? "/target/tokenizer.json" : "/target/tokenizer_config.json", input.file);
        const auto target = targetFrom(subjects()[input.subject].target);
        (void)readVocabulary(disk.at("/target"), target->vocabulary, {});
        context.choices.target = target;
        context.inputs.vocabulary = {target, &target->vocabulary};
    } else if (const auto file = disk.readAs("/model/config.json", input.file); !file) {
        return std::nullopt;
    } else if (part == OwnConfig) {
        context.inputs.ownConfig = file;
    } else if (part == TargetConfig) {
        context.choices.target = targetFrom(file->content);
    } else {
        context.choices.templateConfig = file;
    }
    return exerciseChoices(*openSubject(input.subject).analysis, context, builtInCatalogue());
}

std::vector<std::string> configSeeds()
{
    std::vector<std::string> seeds = {
        seedOf(0, OwnConfig, 0, "\xEF\xBB\xBF// saved by hand\n" + tinyDrafterConfig().dump(2)),
        seedOf(0, Tokenizer, kWithTarget,
               R"({"added_tokens": [{"id": 253, "content": "<|mask|>"}], "model": {"vocab": {"a": 0, "b": 1}}})"),
        seedOf(0, TokenizerConfig, kWithTarget,
               R"({"added_tokens_decoder": {"253": {"content": "<m>"}}, "mask_token": "<m>", "eos_token": "<m>"})")};
    for (std::size_t index = 0; index < subjects().size(); ++index) {
        const OpenSubject& subject = openSubject(index);
        const std::string config = subject.exported(ConfigFormat::Native);
        seeds.push_back(seedOf(index, OwnConfig, kWithTarget, config));
        if (subject.config->content.contains("quantization_config"))
            continue;
        std::string edits;
        for (const Field& field : subject.analysis->resolve(subject.context, builtInCatalogue()).fields) {
            if (!field.effective.isCertain())
                edits += field.key() + '=' + formatValue(field.effective.value) + '\n';
        }
        seeds.push_back(seedOf(index, Edits, kWithTarget, edits));
        if (!subject.analysis->identity().isDrafter) {
            seeds.push_back(seedOf(0, TargetConfig, kWithEdits, config));
            continue;
        }
        seeds.push_back(seedOf(index, OwnConfig, 0, subject.exported(ConfigFormat::Speculators)));
        seeds.push_back(seedOf(index, TemplateConfig, kWithTarget, config));
        seeds.push_back(seedOf(index, TargetConfig, kWithEdits, subjects()[index].target.dump(2)));
    }
    return seeds;
}

std::optional<std::string> fuzzCatalogue(std::string_view bytes)
{
    const FuzzInput input(bytes);
    const Disk disk;
    // Parsing the built-in entries again would take most of each run.
    Catalogue catalogue = builtInCatalogue();
    if (const auto file = disk.readAs("/user/catalogue/own.json", input.file))
        catalogue.add(file->content, "own.json");
    Context context = contextFor(input);
    if (input.has(kThorough))
        context.choices.knownAs = catalogue.drafters().back().name;
    if (input.part % 2 == 1)
        context.choices.target = std::make_shared<const Target>(catalogue.targets().back().target);
    return exerciseChoices(*openSubject(input.subject).analysis, context, catalogue);
}

std::vector<std::string> catalogueSeeds()
{
    std::vector<std::string> seeds;
    for (std::size_t index = 0; index < subjects().size(); ++index) {
        const OpenSubject& subject = openSubject(index);
        const Identity& identity = subject.analysis->identity();
        if (subject.config->content.contains("quantization_config"))
            continue;
        Json values = Json::object();
        for (const Field& field : subject.analysis->resolve(subject.context, builtInCatalogue()).fields) {
            if (field.isUsed && field.effective.isKnown())
                values[field.key()] = field.effective.value;
        }
        const Json target = {{"name", "acme/Base"},
                             {"config", identity.isDrafter ? subjects()[index].target : subject.config->content},
                             {"telling_keys", {"rope_theta"}}};
        Json drafter = {{"name", "acme/Base-Draft@2026-01"},
                        {"family", identity.family},
                        {"target", "acme/Base"},
                        {"sha256", std::string(64, 'a')},
                        {"values", values}};
        Json file = {{"version", kCatalogueVersion}, {"targets", {target}}, {"drafters", {drafter}}};
        seeds.push_back(seedOf(index, 0, 0, file.dump(2)));
        drafter["name"] = "acme/Base-Draft@2026-02";
        drafter["values"]["block_size"] = 4;
        file["drafters"].push_back(drafter);
        seeds.push_back(seedOf(index, 1, kThorough, file.dump(2)));
    }
    return seeds;
}

// The targets below stop at the parser, and so make thousands of runs a second. They take the same inputs.

std::optional<std::string> parseHeaderOnly(std::string_view bytes)
{
    const FuzzInput input(bytes);
    const Disk disk;
    disk.files->put("/f", input.part % 2 == 0 ? input.file : framed(input.file));
    const auto header = readSafetensorsHeader(*disk.at("/f").open({}).value(), "f", {});
    return header && !header->tensors.empty() ? std::optional(header->tensors.front().name) : std::nullopt;
}

std::vector<std::string> headerParserSeeds()
{
    const std::string json =
        R"({"__metadata__":{"format":"pt"},"a.0":{"dtype":"F16","shape":[2],"data_offsets":[0,4]},)"
        R"("a.1":{"dtype":"F4","shape":[2,2],"data_offsets":[4,6]}})";
    return {seedOf(0, 0, 0, framed(json) + "abcdef"), seedOf(0, 1, 0, json),
            seedOf(0, 1, 0, R"({"\u00e9":["U8",[],[0,1]]})")};
}

std::optional<std::string> parseIndexOnly(std::string_view bytes)
{
    const auto index = parseShardIndex(FuzzInput(bytes).file, "index");
    if (!index)
        return std::nullopt;
    const auto shard = ShardName::parse(index->files.front());
    return shard ? shard->withNumber(shard->total) : index->files.front();
}

std::vector<std::string> indexParserSeeds()
{
    const std::string map =
        R"("weight_map": {"a.0": "model-00001-of-00002.safetensors", "b": "model-00002-of-00002.safetensors"}})";
    return {seedOf(0, 0, 0, '{' + map), seedOf(0, 0, 0, R"({"metadata": {"total_size": 6}, )" + map)};
}

/// What we write must read back as itself.
std::optional<std::string> parseJsonOnly(std::string_view bytes)
{
    const auto file = parseJsonFile(FuzzInput(bytes).file, "f");
    if (!file)
        return std::nullopt;
    const std::string text = formatJsonFile(file->content);
    if (formatJsonFile(parseJsonFile(text, "f").value().content) != text)
        throw std::logic_error("a config changes when it is written again");
    return text;
}

std::vector<std::string> jsonParserSeeds()
{
    return {seedOf(0, 0, 0, R"({"a": [1, -2.5e3, NaN, "\u00e9\""], "b": {"c": null}})"),
            seedOf(0, 0, 0, "\xEF\xBB\xBF// note\n{\"a\": -Infinity, /* b */}"),
            seedOf(0, 0, 0, std::string("\xFF\xFE{\0}\0", 6))};
}

} // namespace

std::span<const FuzzTarget> fuzzTargets()
{
    static const auto targets = std::to_array<FuzzTarget>({
        {"header", fuzzHeader, headerSeeds},
        {"index", fuzzIndex, indexSeeds},
        {"config", fuzzConfig, configSeeds},
        {"catalogue", fuzzCatalogue, catalogueSeeds},
        {"record", fuzzTrainerRecord, trainerRecordSeeds},
        {"pytorch", fuzzPyTorch, pyTorchSeeds, true},
        {"gguf", fuzzGguf, ggufSeeds, true},
        {"header_parser", parseHeaderOnly, headerParserSeeds},
        {"index_parser", parseIndexOnly, indexParserSeeds},
        {"json_parser", parseJsonOnly, jsonParserSeeds},
    });
    return targets;
}

} // namespace sw::test
