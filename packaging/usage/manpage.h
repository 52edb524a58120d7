#pragma once

#include "packaging/usage/program.h"

namespace sw::usage {

/// `page`, with the program's commands and options in place of the line "@USAGE@".
std::string manPage(const Program& program, std::string page);

} // namespace sw::usage
