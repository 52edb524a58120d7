#include "app/cli/commands/table.h"

#include "core/base/strings.h"

#include <algorithm>

namespace sw::cli {

void printColumns(const Terminal& out, const TableRow& heading, std::size_t count,
                  const std::function<TableRow(std::size_t)>& rowAt)
{
    constexpr std::size_t kWidestCell = 90;
    if (count == 0)
        return;
    std::vector<std::size_t> widths(heading.size());
    const auto measure = [&](const TableRow& row) {
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], std::min(displayWidth(row[column]), kWidestCell));
    };
    const auto lineOf = [&](const TableRow& row) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column)
            appendCell(line, printable(row[column]), widths[column]);
        return line.erase(line.find_last_not_of(' ') + 1);
    };
    measure(heading);
    for (std::size_t index = 0; index < count; ++index)
        measure(rowAt(index));
    out.stream() << out.paint(lineOf(heading), Colour::Dim) << '\n';
    for (std::size_t index = 0; index < count; ++index)
        out.stream() << lineOf(rowAt(index)) << '\n';
    out.stream() << '\n';
}

void printJsonWithList(std::ostream& stream, const Json& head, const std::string& key, std::size_t count,
                       const std::function<Json(std::size_t)>& itemAt)
{
    const std::string text = dumpJson(head, 2);
    stream << text.substr(0, text.rfind('\n')) << ",\n  " << dumpJson(key) << ": [";
    for (std::size_t index = 0; index < count; ++index)
        stream << (index == 0 ? "\n    " : ",\n    ") << dumpJson(itemAt(index));
    stream << "\n  ]\n}\n";
}

} // namespace sw::cli
