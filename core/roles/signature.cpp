#include "core/roles/signature.h"

#include <algorithm>

namespace sw {

bool fitsSignature(const NamePatterns& names, const Json& row)
{
    const auto isThere = [&](const std::string& part) { return names.anyHolds(part); };
    const std::vector<std::string> any = stringsOf(valueAt(row, "any"));
    return std::ranges::all_of(stringsOf(valueAt(row, "all")), isThere) &&
           (any.empty() || std::ranges::any_of(any, isThere)) &&
           std::ranges::none_of(stringsOf(valueAt(row, "none")), isThere);
}

} // namespace sw
