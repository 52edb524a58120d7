#pragma once

#include "app/cli/frame/invocation.h"

namespace sw::cli {

/// Each field with its value, origin and evidence. An empty `only` means all.
void printFields(const Invocation& run, std::span<const std::string> only = {});
Json fieldsJson(const Fields& fields);

} // namespace sw::cli
