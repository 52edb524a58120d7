#include "core/formats/gguf/conversion.h"
#include "core/inference/records/readrecord.h"

namespace sw {

Record recordOfGguf(const Checkpoint& checkpoint)
{
    const Conversion& conversion = *checkpoint.conversion;
    Record::Source source{ggufKeysOf(checkpoint), checkpoint.files.front().name, conversion.architecture};
    Record record;
    // Without the first file, an absent key means nothing.
    if (conversion.architecture.empty())
        return record;
    source.content["added"] = !conversion.added.empty();
    source.content["forks"] = !conversion.forks.empty();
    source.content["head"] = checkpoint.find("output.weight") != nullptr;
    const Json& row = ggufArchitecture(conversion.architecture);
    if (row.contains("modelType"))
        record.take(Json::array({{{"key", "model_type"}, {"value", row["modelType"]}}}), source);
    record.take(ggufValues("common"), source);
    for (const std::string& set : stringsOf(valueAt(row, "values")))
        record.take(ggufValues(set), source);
    if (!conversion.forks.empty()) {
        record.findings.push_back(
            Finding::note(
                Code::GgufDialect,
                say("%1 has the architecture %2, which llama.cpp itself does not load. It is the dialect of %3.",
                    source.file, conversion.architecture, conversion.forks),
                say("For llama.cpp, convert the drafter's safetensors with llama.cpp's own converter."))
                .inFile(source.file));
    }
    return record;
}

} // namespace sw
