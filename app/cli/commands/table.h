#pragma once

#include "app/cli/frame/invocation.h"

#include <functional>

namespace sw::cli {

using TableRow = std::vector<std::string>;

/// Prints aligned columns under a heading. Rows are made on demand, twice, so that a long table needs little memory.
void printColumns(const Terminal& out, const TableRow& heading, std::size_t count,
                  const std::function<TableRow(std::size_t)>& rowAt);

/// Prints `head`, which is not empty, with one more key whose items are made on demand, one to a line.
void printJsonWithList(std::ostream& stream, const Json& head, const std::string& key, std::size_t count,
                       const std::function<Json(std::size_t)>& itemAt);

} // namespace sw::cli
