#pragma once

#include <string>
#include <vector>

namespace sw {

/// The lists of `resources/wrappers.json`.
struct WrapperNames {
    std::vector<std::string> inner;
    std::vector<std::string> outer;
    std::vector<std::string> roots;
    std::vector<std::string> drafter;
};

const WrapperNames& wrapperNames();
/// Without the inner wrappers anywhere in it, and without wrappers of any kind at its start.
std::string withoutWrappers(std::string_view name);
/// Without the roots at its start.
std::string_view withoutRoots(std::string_view name);
/// Takes off as many whole parts of the prefix as the name has: a drafter's head stands outside its `model.`.
std::string_view withoutPrefix(std::string_view name, std::string_view prefix);

} // namespace sw
