#include "core/evidence/acceptance/recorder.h"

#include "core/base/resources.h"
#include "core/evidence/acceptance/fingerprint.h"
#include "core/evidence/acceptance/helperprogram.h"
#include "core/evidence/acceptance/recordererrors.h"
#include "core/storage/fileerrors.h"
#include "core/storage/jsonfile.h"

namespace sw {

namespace {

// The longest usual window is 4,096, and a window shows only in texts well past it.
constexpr int kLongTextCount = 8;
constexpr int kLongTextLength = 6144;

/// A file that is removed with this object, if it is still there.
class Scratch {
public:
    explicit Scratch(const Location& beside) : location(beside.withPath(temporaryPathBeside(beside.path()))) {}
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch()
    {
        if (const auto storage = location.writable(); storage && !isKept)
            std::ignore = (*storage)->remove(location.path());
    }

    const Location location;
    bool isKept = false;
};

/// Whether there is a file to replace.
Result<bool> checkDestination(const RecordRequest& request, const Job& job)
{
    const Location& destination = request.destination;
    const auto refuse = [&](const Text& message, const Text& remedy) {
        return fail(Finding::error(Code::BadDestination, message, remedy).inFile(destination.name()));
    };
    if (!destination.traits().isLocal && !destination.sharesStorageWith(request.target->folder))
        return refuse(say("%1 is neither on this machine nor on the target's.", destination.text()),
                      say("Choose a file on one of the two."));
    SW_TRY_VALUE(isBesideWeights, destination.parent().isSameAs(request.target->folder, job));
    if (isBesideWeights && destination.name().ends_with(".safetensors"))
        return refuse(say("Engines would take %1 for weights of the target, since it is in the target's folder.",
                          destination.text()),
                      say("Choose another folder."));
    SW_TRY_VALUE(kind, destination.kind(job));
    if (kind == FileKind::Folder)
        return refuse(say("%1 is a folder.", destination.text()), say("Give the name of a new file."));
    if (kind != FileKind::Missing && !Recording::isOne(destination, job))
        return refuse(say("%1 exists, and is not a recording.", destination.text()),
                      say("Give the name of a new file."));
    if (kind != FileKind::Missing && request.replace == Replace::No)
        return fail(fileExists(destination.text()));
    return kind != FileKind::Missing;
}

/// Finds a folder that is absent or read-only now, and not after minutes of work.
Result<void> checkWritable(const Location& destination, const Job& job)
{
    const Scratch trial(destination);
    auto written = trial.location.write({}, Replace::No, job);
    if (written || topicOf(written.error().code) == Topic::Outage)
        return written;
    return fail(Code::WriteFailed, say("Cannot write a file in %1.", destination.parent().text()),
                say("Choose a folder that exists, and that you may write to."));
}

Result<Json> recorderRequest(const RecordRequest& request, const Location& output, const Job& job)
{
    const Target& target = *request.target;
    SW_TRY_VALUE(config, readJsonFile(target.configFile, job));
    SW_TRY_VALUE(fingerprint, fingerprintOf(target, job));
    const Json about = {{"name", target.folder.path()},
                        {"path_names", target.pathNames},
                        {"config", config.content},
                        {"fingerprint", fingerprint}};
    return Json{{"folder", target.folder.path()},
                {"output", output.path()},
                {"prompts", request.prompts},
                {"tokens", request.tokens},
                {"longest_text", Recording::kMaxTextLength},
                {"long_count", request.addsLongTexts ? kLongTextCount : 0},
                {"long_size", kLongTextLength},
                {"trusts_code", request.trustsCode},
                {"description", {{"version", Recording::kVersion}, {"target", about}}}};
}

Result<void> runRecorder(const RecordRequest& request, const Location& output, const Job& job)
{
    SW_TRY_VALUE(asked, recorderRequest(request, output, job));
    const auto onPlan = [&](const Json& message) {
        const Json& plan = valueAt(message, "plan");
        const auto number = [&](const char* key) { return integerOf(valueAt(plan, key)).value_or(0); };
        request.onNotice(say("Recording %1 texts on the device %2. The file will take up to %3.", number("texts"),
                             stringOf(valueAt(plan, "device")), formatBytes(number("bytes"))));
        if (!output.sharesStorageWith(request.destination) && !output.traits().isLocal)
            request.onNotice(
                say("The file will then move over the network. To avoid that, write it to the target's host."));
    };
    const auto names =
        request.python.empty() ? std::vector<std::string>{"python3", "python"} : std::vector{request.python};
    for (const std::string& python : names) {
        SW_TRY_VALUE(
            reply, askHelper(output, {python, "-c", std::string(resource("recorder/record.py"))}, asked, job, onPlan));
        if (!reply.result.is_null())
            return {};
        if (reply.outcome.status != ProgramOutcome::kNotFound)
            return fail(recorderError(reply, python, request.target->name));
    }
    return fail(noPython(names.front()));
}

} // namespace

Result<std::shared_ptr<const Recording>> recordTarget(const RecordRequest& request, const Job& job)
{
    const Location& folder = request.target->folder;
    const Location& destination = request.destination;
    if (folder.isValid() && folder.traits().isHub) {
        return fail(Code::BadTarget,
                    say("Recording runs the target, and the weights of %1 are not on this machine.", folder.text()),
                    say("Run “hf download %1”, and then give its name without hf://.", folder.nameForEngines()));
    }
    SW_TRY_VALUE(configKind, folder.isValid() ? request.target->configFile.kind(job) : FileKind::Missing);
    if (configKind != FileKind::File) {
        return fail(Code::BadTarget,
                    say("Recording runs the target, and %1 is not a folder with a config.json.", request.target->name),
                    say("Download the model with its config and its tokenizer, and give its folder."));
    }
    SW_TRY(checkDestination(request, job));
    SW_TRY(checkWritable(destination, job));

    const Scratch written(destination);
    if (folder.traits().isLocal || destination.sharesStorageWith(folder)) {
        SW_TRY(runRecorder(request, written.location, job));
    } else {
        // The login starts in the home folder, which can be written to when the target's cannot.
        SW_TRY_VALUE(home, folder.withPath(".").resolved(job));
        const Scratch remote(home / destination.name());
        SW_TRY(runRecorder(request, remote.location, job));
        SW_TRY_VALUE(local, destination.writable());
        SW_TRY(remote.location.streamTo(*local, written.location.path(), job));
    }
    SW_TRY(Recording::open(written.location, job));
    SW_TRY_VALUE(replaces, checkDestination(request, job));
    SW_TRY_VALUE(storage, destination.writable());
    // The old recording goes only once the new one is in its place.
    Scratch old(destination);
    if (replaces)
        SW_TRY(storage->rename(destination.path(), old.location.path()));
    if (const auto moved = storage->rename(written.location.path(), destination.path()); !moved) {
        old.isKept = replaces && !storage->rename(old.location.path(), destination.path());
        return fail(moved.error());
    }
    return Recording::open(destination, {});
}

} // namespace sw
