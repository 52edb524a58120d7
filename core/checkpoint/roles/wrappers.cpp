#include "core/checkpoint/roles/wrappers.h"

#include "core/base/json/json.h"
#include "core/base/strings.h"

#include <algorithm>

namespace sw {

const WrapperNames& wrapperNames()
{
    static const WrapperNames names = [] {
        const Json table = parseResource("wrappers.json");
        const auto list = [&](const char* key) { return stringsOf(table.at(key).at("names")); };
        return WrapperNames{list("inner"), list("outer"), list("roots"), list("drafter")};
    }();
    return names;
}

std::string withoutWrappers(std::string_view name)
{
    const auto& [inner, outer, roots, drafter] = wrapperNames();
    std::string bare;
    for (const std::string_view part : split(name, ".")) {
        if (!isAmong(part, inner) &&
            !(bare.empty() && (isAmong(part, outer) || isAmong(part, roots) || isAmong(part, drafter))))
            bare.append(bare.empty() ? "" : ".").append(part);
    }
    return bare;
}

std::string_view withoutRoots(std::string_view name)
{
    for (std::size_t dot = 0;
         (dot = name.find('.')) != std::string_view::npos && isAmong(name.substr(0, dot), wrapperNames().roots);)
        name.remove_prefix(dot + 1);
    return name;
}

std::string_view withoutPrefix(std::string_view name, std::string_view prefix)
{
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(name, prefix).in1 - name.begin());
    return name.substr(name.substr(0, shared).rfind('.') + 1);
}

} // namespace sw
