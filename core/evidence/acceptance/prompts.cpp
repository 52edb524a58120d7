#include "core/evidence/acceptance/prompts.h"

#include "core/storage/jsonfile.h"

#include <map>

namespace sw {

namespace {

bool isConversation(const Json& messages)
{
    return messages.is_array() && !messages.empty() &&
           std::all_of(messages.begin(), messages.end(),
                       [](const Json& one) { return valueAt(one, "role").is_string() && one.contains("content"); });
}

} // namespace

Json builtInPrompts()
{
    const Json table = parseResource("recorder/prompts.json");
    std::multimap<double, Json> byPlace;
    for (const Json& topic : table["topics"]) {
        for (std::size_t index = 0; index < topic.size(); ++index)
            byPlace.emplace(static_cast<double>(index) / static_cast<double>(topic.size()), topic[index]);
    }
    Json prompts = Json::array();
    for (const auto& [place, question] : byPlace)
        prompts.push_back({{"question", question}});
    return prompts;
}

Result<Json> readPrompts(const Location& file, const Job& job)
{
    const auto refuse = [&](const Text& message) {
        return fail(Finding::error(Code::BadPrompts, message,
                                   say("Put one JSON object on each line, with either a prompt or a list of messages, "
                                       "and save it as UTF-8."))
                        .inFile(file.name()));
    };
    SW_TRY_VALUE(bytes, file.readAll(kMaxConfigBytes, job));
    const auto lines = parseJsonLines(bytes, file.text());
    if (!lines)
        return refuse(lines.error().message);
    Json prompts = Json::array();
    for (std::size_t index = 0; index < lines->size(); ++index) {
        const Json& line = (*lines)[index];
        if (line.is_null())
            continue;
        const Json& messages = valueAt(line, "messages");
        const Json& prompt = valueAt(line, "prompt");
        if (!messages.is_null() && !prompt.is_null())
            return refuse(say("Line %1 of %2 has both a prompt and messages.", index + 1, file.text()));
        if (isConversation(messages))
            prompts.push_back({{"messages", messages},
                               {"chat_template_kwargs", valueAt(line, "chat_template_kwargs")},
                               {"line", index + 1}});
        else if (!stringOf(prompt).empty())
            prompts.push_back({{"prompt", prompt}, {"line", index + 1}});
        else
            return refuse(say("Line %1 of %2 has no prompt, and no messages with a role and content each.", index + 1,
                              file.text()));
    }
    if (prompts.empty())
        return refuse(say("%1 is empty.", file.text()));
    return prompts;
}

} // namespace sw
