// Scripts written against a release, and the files that it stored, must work with every later one.
//
// To add a release, make tests/releases/NAME with a catalogue/ that it reads, an exported.json that it wrote and its
// settings.ini (see tests/widgets/releasestest.cpp). Then, in a build of that release, record its replies.json:
//     SHAPEWRIGHT_RECORD_RELEASE=NAME shapewright-tests --gtest_filter='Releases.*'

#include "tests/support/drafters.h"
#include "tests/support/filledweights.h"
#include "tests/support/languagemodels.h"

#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <utility>

#include <gtest/gtest.h>

namespace sw::test {

namespace {

namespace fs = std::filesystem;

// In order, as `launch` needs the bundle. Only recording reads this: each release replays its own commands.
constexpr std::string_view kCommandsToRecord[] = {
    "list llm",
    "list d --filter proj --role attention",
    "overview llm --context 4096",
    "stats d --filter fc",
    "diff d bare --values",
    "diff d llm",
    "infer llm",
    "infer llm --no-config --deep",
    "infer example:",
    "infer dflash-q36-27b.safetensors",
    "check d --target target.json --deep --strict",
    "check cut",
    "check nowhere",
    "repair shards --index --force",
    "export example: --strict",
    "export dflash-q36-27b.safetensors --set block_size=8 --set target_layer_ids=2,17,32,47,60",
    "export dflash-q36-27b.safetensors --set target_layer_ids=1,2",
    "export dflash-q36-27b.safetensors --as Qwen3.5-27B-DFlash@2026-04 --engine sglang",
    "export dflash-q36-27b.safetensors --format speculators --target Qwen/Qwen3.6-27B",
    "export llm",
    "export d --bundle out",
    "export bare --template d/config.json --target target.json",
    "export bare --as acme/Tiny-DFlash",
    "export dflash-q36-27b.safetensors --config exported.json",
    "launch out --engine vllm --target target.json",
    "launch out --engine sglang --target target.json",
};

/// The keys of a value with their types. The first entry stands for an array, and a null may become "any" type.
Json typesOf(const Json& value)
{
    if (value.is_object()) {
        Json types = Json::object();
        for (const auto& [key, member] : value.items())
            types[key] = typesOf(member);
        return types;
    }
    if (value.is_array())
        return value.empty() ? Json::array() : Json::array({typesOf(value.front())});
    if (value.is_null())
        return "any";
    return value.is_number_integer() ? "integer" : value.type_name();
}

/// What a script may rely on in a reply. Wording, warnings and notes are free to change.
Json promisesOf(const CliResult& result)
{
    Json reply = result.json();
    Json values = {{"status", result.status}, {"kind", reply.value("kind", Json())}};
    if (reply.contains("tensors"))
        values["tensors_listed"] = reply["tensors"].size();
    if (reply.contains("config") && reply["config"].is_object())
        values["config"] = std::exchange(reply["config"], Json::object());

    Json errors = Json::object();
    for (const Json& finding : std::exchange(reply.at("findings"), Json::array())) {
        if (finding.at("severity") == "error")
            errors.emplace(finding.at("code").get<std::string>(), typesOf(finding));
    }
    return {{"values", values}, {"errors", errors}, {"types", typesOf(reply)}};
}

enum class Compared { Values, Types };

/// Objects may gain keys.
void expectKept(const Json& before, const Json& now, Compared compared, const std::string& path)
{
    if (before.is_object() && now.is_object()) {
        for (const auto& [key, member] : before.items()) {
            const std::string memberPath = std::string(path).append(".").append(key);
            if (now.contains(key))
                expectKept(member, now[key], compared, memberPath);
            else
                ADD_FAILURE() << memberPath << " is gone";
        }
    } else if (compared == Compared::Types && before.is_array() && now.is_array()) {
        if (!before.empty() && !now.empty())
            expectKept(before.front(), now.front(), compared, path + "[0]");
    } else if (compared == Compared::Values || before != "any") {
        EXPECT_TRUE(before == now) << path << " was " << before << ", and is " << now;
    }
}

/// JSON with each short value on one line.
std::string compactText(const Json& value, const std::string& indent = {})
{
    constexpr std::size_t kLongestValue = 160;
    std::string text = value.dump();
    if (!value.is_structured() || text.size() <= kLongestValue)
        return text;
    const std::string inner = indent + "  ";
    text.resize(1);
    for (const auto& [key, member] : value.items()) {
        text.append(text.size() == 1 ? "\n" : ",\n").append(inner);
        if (value.is_object())
            text.append(Json(key).dump()).append(": ");
        text.append(compactText(member, inner));
    }
    return text + '\n' + indent + (value.is_object() ? '}' : ']');
}

/// The working folder while it lives, with a release's stored files and the inputs that the commands name.
/// Recorded replies depend on these inputs: add new ones, and change none.
class ReleaseInputs {
public:
    explicit ReleaseInputs(const fs::path& release)
    {
        // The MLP size is that of acme/Tiny-DFlash in the stored catalogue.
        const Listing drafter = filled(dflashTensors({.mlp = 128}));
        Json drafterConfig = tinyDrafterConfig();
        drafterConfig["intermediate_size"] = 128;
        m_folder.writeWeights("d/model.safetensors", drafter);
        m_folder.writeJson("d/config.json", drafterConfig);
        m_folder.writeJson("target.json", tinyTargetConfig());
        m_folder.writeWeights("bare/model.safetensors", drafter);
        fs::resize_file(m_folder.writeWeights("cut/model.safetensors", drafter), 9000);
        m_folder.writeWeights("dflash-q36-27b.safetensors", dflashTensors(kQwen27bDrafter));

        const Listing model = filled(qwen3Tensors());
        m_folder.writeWeights("llm/model.safetensors", model);
        m_folder.writeJson("llm/config.json", qwen3Config());
        m_folder.writeShards("shards", model, 3);
        m_folder.writeJson("shards/config.json", qwen3Config());

        fs::copy(release / "exported.json", m_folder.path());
        fs::create_directory(m_folder.path("user"));
        fs::copy(release / "catalogue", m_folder.path("user/catalogue"));
        fs::current_path(m_folder.path());
    }

    ~ReleaseInputs()
    {
        std::error_code ignored;
        fs::current_path(m_previousFolder, ignored);
    }

    CliResult run(const std::string& command) const
    {
        std::istringstream words(command + " --json");
        return runCli({std::istream_iterator<std::string>(words), {}}, m_folder.path("user"));
    }

private:
    TempFolder m_folder;
    fs::path m_previousFolder = fs::current_path();
};

void recordRelease(const fs::path& release)
{
    const ReleaseInputs inputs(release);
    Json replies;
    for (const std::string_view command : kCommandsToRecord) {
        replies.push_back(promisesOf(inputs.run(std::string(command))));
        replies.back()["command"] = command;
    }
    ASSERT_TRUE(std::ofstream(release / "replies.json") << compactText(replies) << std::endl);
}

void replayRelease(const fs::path& release)
{
    SCOPED_TRACE("release " + release.filename().string());
    std::ifstream file(release / "replies.json");
    ASSERT_TRUE(file) << "replies.json has not been recorded";
    const Json replies = Json::parse(file);
    ASSERT_FALSE(replies.empty());

    const ReleaseInputs inputs(release);
    for (const Json& before : replies) {
        const auto command = before.at("command").get<std::string>();
        SCOPED_TRACE(command);
        const CliResult result = inputs.run(command);
        if (!Json::accept(result.out)) {
            ADD_FAILURE() << "The reply is not JSON: " << result.out << result.err;
            continue;
        }
        const Json now = promisesOf(result);
        expectKept(before.at("values"), now["values"], Compared::Values, "values");
        expectKept(before.at("errors"), now["errors"], Compared::Types, "errors");
        expectKept(before.at("types"), now["types"], Compared::Types, "types");
    }
}

TEST(Releases, TheirCommandsAndStoredFilesStillWork)
{
    const fs::path releases = SHAPEWRIGHT_SOURCE_DIR "/tests/releases";
    if (const char* name = std::getenv("SHAPEWRIGHT_RECORD_RELEASE"))
        recordRelease(releases / name);

    ASSERT_FALSE(fs::is_empty(releases));
    for (const fs::directory_entry& release : fs::directory_iterator(releases))
        replayRelease(release.path());
}

} // namespace

} // namespace sw::test
