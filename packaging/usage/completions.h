#pragma once

#include "packaging/usage/program.h"

namespace sw::usage {

std::string bashCompletion(const Program& program);
std::string zshCompletion(const Program& program);
std::string fishCompletion(const Program& program);

} // namespace sw::usage
