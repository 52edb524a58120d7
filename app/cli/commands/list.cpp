#include "app/cli/commands/commands.h"

#include "app/cli/frame/invocation.h"
#include "app/cli/frame/packingjson.h"
#include "core/base/strings.h"
#include "core/inference/packing/packingreport.h"

#include <algorithm>

namespace sw::cli {

namespace {

/// Rows are gathered up to this size before they are written, so that a long list needs little memory.
constexpr std::size_t kOutputChunk = std::size_t{64} * 1024;

void writeIfFull(std::string& rows, std::ostream& stream)
{
    if (rows.size() >= kOutputChunk) {
        stream << rows;
        rows.clear();
    }
}

void appendName(std::string& rows, const std::string& name, std::size_t width)
{
    if (isPlainAscii(name))
        appendCell(rows.append(name), {}, width - std::min(width, name.size()));
    else
        appendCell(rows, printable(name), width);
}

void appendJsonString(std::string& rows, const std::string& text)
{
    if (isPlainAscii(text) && !contains(text, "\"") && !contains(text, "\\"))
        rows.append(1, '"').append(text).push_back('"');
    else
        rows.append(dumpJson(text));
}

void printTable(const Invocation& run, const std::vector<std::size_t>& shown)
{
    constexpr std::size_t kWidestName = 90;
    constexpr std::size_t kShapeWidth = 16;
    const Analysis& analysis = run.analysis();
    std::size_t nameWidth = 0;
    std::size_t dtypeWidth = 0;
    std::uint64_t parameters = 0;
    std::uint64_t bytes = 0;
    for (const std::size_t index : shown) {
        const Tensor& tensor = analysis.checkpoint.tensors[index];
        nameWidth = std::max(nameWidth, std::min(tensor.name.size(), kWidestName));
        dtypeWidth = std::max(dtypeWidth, dtypeName(tensor.dtype).size());
        parameters = saturatingSum(parameters, analysis.weights.parameters()[index]);
        bytes = saturatingSum(bytes, tensor.bytes());
    }
    // Few rows differ in anything but the name, so the rest of each is formatted once.
    std::map<std::tuple<DType, Role, Shape>, std::string, std::less<>> endings;
    std::string rows;
    for (const std::size_t index : shown) {
        const Tensor& tensor = analysis.checkpoint.tensors[index];
        const auto traits = std::tie(tensor.dtype, analysis.roles[index], tensor.shape);
        auto ending = endings.find(traits);
        if (ending == endings.end()) {
            ending = endings.emplace(traits, std::string()).first;
            appendCell(ending->second, formatShape(tensor.shape), kShapeWidth);
            appendCell(ending->second, dtypeName(tensor.dtype), dtypeWidth);
            ending->second.append(roleName(analysis.roles[index]));
        }
        appendName(rows, tensor.name, nameWidth);
        rows += ending->second;
        if (const Packing* packing = analysis.weights.quantised().packingOfCodes(index);
            packing && packing->shape != tensor.shape)
            rows.append("  ").append(describeCodes(*packing).english());
        rows.push_back('\n');
        writeIfFull(rows, run.streams.out);
    }
    run.streams.out << rows << (shown.empty() ? "" : "\n");
    if (shown.size() < analysis.checkpoint.tensors.size())
        run.out.line(say("Shown: %1 of the tensors, %2 parameters, %3", formatExact(shown.size()),
                         formatCount(parameters), formatBytes(bytes)));
    run.out.line(analysis.summary(), Colour::Bold);
}

void printJson(const Invocation& run, const std::vector<std::size_t>& shown)
{
    const Checkpoint& checkpoint = run.analysis().checkpoint;
    Json head = run.reply();
    head["format"] = checkpoint.files.front().format;
    head["metadata"] = checkpoint.files.front().details.metadata;
    std::string rows = dumpJson(head, 2);
    rows.replace(rows.size() - 2, 2, ",\n  \"tensors\": [");
    std::map<const Packing*, std::string> packingKeys;
    std::vector<std::string> fileNames;
    for (const WeightFile& file : checkpoint.files)
        fileNames.push_back(dumpJson(file.name));
    for (const std::size_t index : shown) {
        const Tensor& tensor = checkpoint.tensors[index];
        rows.append(index == shown.front() ? "" : ",").append("\n    {\"name\": ");
        appendJsonString(rows, tensor.name);
        rows.append(R"(, "dtype": ")").append(dtypeName(tensor.dtype)).append(R"(", "shape": [)");
        for (const std::uint64_t& size : tensor.shape)
            rows.append(&size == tensor.shape.data() ? "" : ", ").append(std::to_string(size));
        rows.append(R"(], "role": ")").append(roleName(run.analysis().roles[index]));
        rows.append(R"(", "file": )").append(fileNames[tensor.file]);
        rows.append(R"(, "parameters": )").append(std::to_string(run.analysis().weights.parameters()[index]));
        if (const Packing* packing = run.analysis().weights.quantised().packingOfCodes(index)) {
            const auto [keys, isNew] = packingKeys.try_emplace(packing);
            if (isNew)
                keys->second = R"(, "quantization": )" + dumpJson(packingJson(*packing));
            rows.append(keys->second);
        }
        if (const auto sources = checkpoint.sourceNamesOf(tensor); !sources.empty())
            rows.append(R"(, "source_names": )").append(dumpJson(sources));
        rows.append("}");
        writeIfFull(rows, run.streams.out);
    }
    run.streams.out << rows << "\n  ]\n}\n";
}

Status list(Invocation& run)
{
    if (const auto opened = run.open(/*readsTokenizer=*/false); !opened)
        return run.fail(opened.error(), {{"tensors", Json::array()}});
    RoleSet roles;
    if (const auto role = parseRole(lowerCase(run.arguments.value("--role"))))
        roles.set(static_cast<std::size_t>(*role));
    const auto shown = run.filteredTensors(roles);
    if (!shown)
        return run.fail(shown.error(), {{"tensors", Json::array()}});
    (run.wantsJson() ? printJson : printTable)(run, *shown);
    run.printProblems();
    return run.statusOfReading();
}

} // namespace

Command listCommand()
{
    std::vector<std::string> roles;
    for (std::size_t role = 0; role < kRoleCount; ++role)
        roles.emplace_back(roleName(static_cast<Role>(role)));
    return {"list", "List every tensor with its shape, dtype and role",
            withSharedOptions({filterOption(), {"--role", "ROLE", "Only this role", roles}}), list};
}

} // namespace sw::cli
