#include "core/evidence/acceptance/recordererrors.h"

#include "core/base/numbers.h"

#include <map>

namespace sw {

Finding noPython(const std::string& python)
{
    return Finding::error(
               Code::NoPython,
               say("Recording needs Python with torch and transformers, and %1 is not a program that can be started.",
                   python),
               say("Name an interpreter that has them, such as bin/python of the environment that runs your server."))
        .offering(action::ChoosePython{});
}

Finding recorderError(const HelperReply& reply, const std::string& python, const std::string& target)
{
    const std::string detail = stringOf(valueAt(reply.error, "detail"));
    const auto number = [&](const char* key) { return integerOf(valueAt(reply.error, key)).value_or(0); };
    const auto cannot = [](const Text& message, const Text& remedy) {
        return Finding::error(Code::CannotRecord, message, remedy);
    };
    Finding noMemory = Finding::error(
        Code::OutOfMemory,
        number("needed") > 0 ? say("%1 needs %2 of memory. No GPU has that free, and the machine has %3 free.", target,
                                   formatBytes(number("needed")), formatBytes(number("free")))
                             : say("Python ran out of memory, or was killed, while it ran %1.", target),
        say("Stop the server that holds the GPU, or record on a larger machine and copy the file."));
    const Text prompt = number("line") > 0 ? say("The prompt on line %1", number("line")) : say("A built-in prompt");

    const std::map<std::string, Finding> byKind = {
        {"missing-package",
         Finding::error(Code::NoPython, say("Recording needs a package that %1 lacks: %2", python, detail),
                        say("Install it with pip, or name an interpreter that has torch and transformers."))
             .offering(action::ChoosePython{})},
        {"no-memory", noMemory},
        {"unknown-architecture", cannot(say("transformers does not know the model type of %1 (%2).", target, detail),
                                        say("Upgrade transformers, or name the interpreter that serves this model."))
                                     .offering(action::ChoosePython{})},
        {"needs-code",
         cannot(say("%1 runs only with code from its own folder (%2), and that is never run unasked.", target, detail),
                say("Upgrade transformers or, if you trust that code, allow it."))
             .offering(action::TrustModelCode{})},
        {"missing-weights", cannot(say("%1 lacks %2, so transformers would run it with random values.", target, detail),
                                   say("Check the target's files, and download them again if need be."))},
        {"unsupported", cannot(say("%1 cannot be recorded: %2.", target, detail),
                               say("Give the unquantised language model that the drafter was trained on."))},
        {"no-tokenizer", cannot(say("transformers finds no usable tokenizer in %1: %2", target, detail),
                                say("Download the tokenizer's files into that folder."))},
        {"non-finite", cannot(say("%1 gives NaN or infinity in %2.", target, detail),
                              say("Check its weights for damage. If it is in float16, use a bfloat16 copy."))},
        {"no-template",
         Finding::error(Code::BadPrompts, say("%1 has messages, but %2 has no chat template.", prompt, target),
                        say("Give it as a plain prompt."))},
        {"bad-prompt",
         Finding::error(Code::BadPrompts, say("%1 does not fit the target's chat template: %2", prompt, detail),
                        say("Correct its messages."))},
        {"too-long", Finding::error(Code::BadPrompts,
                                    say("%1 and its answer take %2 tokens, and the limit for this target is %3.",
                                        prompt, number("needed"), number("free")),
                                    say("Shorten the prompt, or ask for fewer tokens."))},
        {"no-space", Finding::error(Code::WriteFailed,
                                    say("The recording may take %1, and its disk has %2 free.",
                                        formatBytes(number("needed")), formatBytes(number("free"))),
                                    say("Choose another disk, or record fewer prompts or tokens."))},
    };
    if (const auto known = byKind.find(stringOf(valueAt(reply.error, "kind"))); known != byKind.end())
        return known->second;
    if (reply.error.is_null() && reply.outcome.status == ProgramOutcome::kKilled)
        return noMemory;
    return cannot(
        say("%1 failed to record %2: %3", python, target,
            !reply.error.is_null()      ? detail
            : reply.lastWords().empty() ? "exit " + std::to_string(reply.outcome.status)
                                        : reply.lastWords()),
        say("Check that it is Python 3.9 or later, and that its transformers, 4.56 or later, loads this model."));
}

} // namespace sw
