#include "tests/fuzz/targets.h"

#include "core/base/strings.h"
#include "core/config/fieldvalue.h"
#include "core/export/bundle.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/subjects.h"
#include "tests/support/drafters.h"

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
    std::shared_ptr<MemoryFiles> files = std::make_shared<MemoryFiles>();

    Location at(const std::string& path) const { return {files, path}; }

    std::shared_ptr<const JsonFile> readAs(const std::string& path, const std::string& bytes) const
    {
        files->put(path, bytes);
        auto file = readJsonFile(at(path));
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
        analysis = analyse(disk.at("/model")).value();
        if (analysis->identity().isDrafter) {
            choices.target = targetFrom(subject.target);
            choices.edits = {{"mask_token_id", "200"}};
        }
        config = disk.readAs("/model/config.json", exported(ConfigFormat::Native));
    }

    std::string exported(ConfigFormat format) const
    {
        Choices inFormat = choices;
        inFormat.format = format;
        return configText({*analysis, inFormat, analysis->resolve(inFormat, builtInCatalogue())}).value_or("{}");
    }

    std::shared_ptr<const Analysis> analysis;
    Choices choices;
    std::shared_ptr<const JsonFile> config;
};

const OpenSubject& openSubject(std::size_t index)
{
    static std::map<std::size_t, OpenSubject> opened;
    return opened.try_emplace(index, subjects()[index]).first->second;
}

Choices choicesFor(const FuzzInput& input)
{
    const OpenSubject& subject = openSubject(input.subject);
    Choices choices{.engine = static_cast<Engine>((input.options >> 5U) % (kEngines.size() + 1))};
    if (input.has(kWithTarget))
        choices.target = subject.choices.target;
    if (input.has(kWithConfig))
        choices.useConfig(subject.config, true);
    if (input.has(kWithEdits))
        choices.edits = subject.choices.edits;
    if (input.has(kAsSpeculators))
        choices.format = ConfigFormat::Speculators;
    return choices;
}

std::optional<std::string> exerciseFolder(const Disk& disk, const FuzzInput& input)
{
    const auto analysis = analyse(disk.at("/model"));
    if (!analysis)
        return std::nullopt;
    exerciseTensors(**analysis, builtInCatalogue(), input.has(kThorough));
    return exerciseChoices(**analysis, choicesFor(input), builtInCatalogue());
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
    const std::string file = first.locationOf(first.files.front()).readAll(kMaxConfigBytes).value();
    seeds.push_back(seedOf(0, HeaderJson, kExportable, file.substr(8, first.files.front().dataStart - 8)));
    return seeds;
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
        const Checkpoint checkpoint = openCheckpoint(disk.at("/model")).value();
        seeds.push_back(seedOf(index, 0, kExportable, indexTextFor(checkpoint, standardWeightNames(kIndexedShards))));
    }
    return seeds;
}

std::optional<std::string> fuzzConfig(std::string_view bytes)
{
    const FuzzInput input(bytes);
    const Disk disk;
    Choices choices = choicesFor(input);
    const unsigned part = input.part % ConfigPartCount;
    if (part == Edits) {
        for (const std::string_view line : split(input.file, "\n")) {
            if (const std::size_t equals = line.find('='); equals != std::string_view::npos)
                choices.edits[std::string(line.substr(0, equals))] = line.substr(equals + 1);
        }
    } else if (part == Tokenizer || part == TokenizerConfig) {
        disk.files->put(part == Tokenizer ? "/target/tokenizer.json" : "/target/tokenizer_config.json", input.file);
        const auto target = targetFrom(subjects()[input.subject].target);
        readVocabulary(disk.at("/target"), target->vocabulary);
        choices.target = target;
        choices.vocabulary = {target, &target->vocabulary};
    } else if (const auto file = disk.readAs("/model/config.json", input.file); !file) {
        return std::nullopt;
    } else if (part == OwnConfig) {
        choices.useConfig(file, true);
    } else if (part == TargetConfig) {
        choices.target = targetFrom(file->content);
    } else {
        choices.templateConfig = file;
    }
    return exerciseChoices(*openSubject(input.subject).analysis, choices, builtInCatalogue());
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
        for (const Field& field : subject.analysis->resolve(subject.choices, builtInCatalogue()).fields) {
            if (!field.current.isCertain())
                edits += field.key() + '=' + formatValue(field.current.value) + '\n';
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
    Choices choices = choicesFor(input);
    if (input.has(kThorough))
        choices.knownAs = catalogue.drafters().back().name;
    if (input.part % 2 == 1)
        choices.target = std::make_shared<const Target>(catalogue.targets().back().target);
    return exerciseChoices(*openSubject(input.subject).analysis, choices, catalogue);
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
        for (const Field& field : subject.analysis->resolve(subject.choices, builtInCatalogue()).fields) {
            if (field.isUsed && field.current.isKnown())
                values[field.key()] = field.current.value;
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

} // namespace

std::span<const FuzzTarget> fuzzTargets()
{
    static const std::array<FuzzTarget, 4> targets = {{{"header", fuzzHeader, headerSeeds},
                                                       {"index", fuzzIndex, indexSeeds},
                                                       {"config", fuzzConfig, configSeeds},
                                                       {"catalogue", fuzzCatalogue, catalogueSeeds}}};
    return targets;
}

} // namespace sw::test
