#include "core/base/json/yaml.h"
#include "core/base/strings.h"
#include "core/base/system/system.h"
#include "core/formats/format.h"
#include "core/formats/pytorch/torchfile.h"
#include "core/inference/records/readrecord.h"
#include "core/storage/jsonfile.h"

#include <algorithm>

namespace sw {
namespace {

enum class RecordForm { Pickle, Yaml, Command };

Json objectOfPairs(const Json& pairs)
{
    Json object = Json::object();
    for (const Json& pair : pairs)
        object[stringOf(pair[0])] = pair[1];
    return object;
}

/// ModelOpt keeps a list of pairs, where a path needs keys.
Json withPairsAsKeys(const Metadata& metadata)
{
    Json content = metadata;
    for (Json& value : content) {
        const auto isPair = [](const Json& one) { return one.is_array() && one.size() == 2 && one[0].is_string(); };
        if (value.is_array() && !value.empty() && std::all_of(value.begin(), value.end(), isPair))
            value = objectOfPairs(value);
    }
    return content;
}

/// Each `--some-option` under the key `some_option`, with the word after it, the list of several, or true for none.
Json optionsOfCommand(std::string_view text)
{
    Json options = Json::object();
    Json* words = nullptr;
    for (const std::string_view line : split(text, "\r\n")) {
        for (const std::string_view word : split(line.starts_with('#') ? "" : line, " \t=")) {
            if (word.starts_with("--")) {
                std::string key(word.substr(2));
                std::ranges::replace(key, '-', '_');
                words = &(options[key] = Json::array());
            } else if (words) {
                words->push_back(scalarOf(word));
            }
        }
    }
    for (Json& value : options)
        value = value.empty() ? Json(true) : value.size() == 1 ? Json(value.front()) : value;
    return options;
}

Result<Json> readRecordFile(const Location& file, RecordForm form, const Job& job)
{
    if (form == RecordForm::Pickle) {
        SW_TRY_VALUE(opened, file.open(job));
        SW_TRY_VALUE(header, readTorchHeader(*opened, file.name(), job));
        if (const auto damage = std::ranges::find_if(
                header.findings,
                [](const Finding& one) { return one.code == Code::BadHeader || one.code == Code::HeaderTooLarge; });
            damage != header.findings.end() || !header.isComplete)
            return fail(damage == header.findings.end() ? header.findings.front() : *damage);
        return withPairsAsKeys(header.details.metadata);
    }
    SW_TRY_VALUE(text, file.readAll(kMaxConfigBytes, job));
    if (auto content = form == RecordForm::Yaml ? parseYaml(text) : optionsOfCommand(text))
        return std::move(*content);
    return fail(Code::BadRecord, say("%1 is not valid YAML.", file.name()), {});
}

/// The path of a trainer's file from the folder of the weights, if that folder is where the trainer would put them.
std::optional<std::string> pathOfRecord(const Json& row, const Checkpoint& checkpoint)
{
    const std::string name = stringOf(row.at("file"));
    if (checkpoint.entry(name))
        return name;
    const auto folders = split(checkpoint.absoluteFolder, "/");
    for (const std::string& below : stringsOf(valueAt(row, "weightsIn"))) {
        const auto wildcards = split(below, "/");
        const auto fits = [](std::string_view wildcard, std::string_view folder) {
            return matchesWildcard(std::string(wildcard), std::string(folder));
        };
        if (wildcards.size() <= folders.size() &&
            std::ranges::equal(wildcards, std::span(folders).last(wildcards.size()), fits))
            return join(std::vector<std::string>(wildcards.size(), ".."), "/") + '/' + name;
    }
    return std::nullopt;
}

/// Nothing if the file is not there.
Result<std::optional<Record::Source>> readSource(const Json& row, const Checkpoint& checkpoint, const Job& job)
{
    const WeightFile& weights = checkpoint.files.front();
    if (valueAt(row, "holdsWeightsUnder") == weights.details.nestedUnder)
        return Record::Source{withPairsAsKeys(weights.details.metadata), weights.name};
    const auto path = pathOfRecord(row, checkpoint);
    // A record that holds weights itself is about those, and about no stray file beside it.
    const bool isOfOthers =
        row.contains("holdsWeightsUnder") ? !isStandardWeightsName(checkpoint.name) : !ownsItsFolder(checkpoint);
    if (!path || *path == weights.name || isOfOthers)
        return std::nullopt;
    Location file = checkpoint.folder.withPath(checkpoint.absoluteFolder);
    for (const std::string_view step : split(*path, "/"))
        file = step == ".." ? file.parent() : file / step;
    auto content = readRecordFile(file, enumNamed<RecordForm>(stringOf(row.at("form")), "pickle yaml command"), job);
    if (!content && content.error().code == Code::NoSuchPath)
        return std::nullopt;
    return content.map([&](Json& read) { return std::optional(Record::Source{std::move(read), *path}); });
}

} // namespace

Result<Record> readTrainerRecord(const Checkpoint& checkpoint, const Job& job)
{
    static const Json table = parseResource("trainers.json");
    Record record;

    for (const Json& row : table.at("records")) {
        expectKeys(row, "source file form weightsIn holdsWeightsUnder when values");
        const auto source = readSource(row, checkpoint, job);
        if (!source && topicOf(source.error().code) == Topic::Outage)
            return fail(source.error());
        // Several rows may read one file.
        if (!source && std::ranges::count(record.findings, stringOf(row["file"]), &Finding::file) == 0) {
            record.findings.push_back(
                Finding::warning(Code::BadRecord,
                                 sentences({say("The trainer's record %1 cannot be read, so its settings are not used.",
                                                stringOf(row["file"])),
                                            source.error().message}),
                                 say("Copy it again from the training run."))
                    .inFile(stringOf(row["file"])));
        } else if (source && *source && holds(valueAt(row, "when"), (*source)->content)) {
            record.take(row.at("values"), **source);
            record.isOfTrainer = true;
        }
    }
    return record;
}

} // namespace sw
