#include "core/inference/fields/configdiff.h"

#include <algorithm>

namespace sw {

namespace {

void collectDifferences(const Json& before, const Json& after, const std::string& prefix,
                        std::vector<ConfigDifference>& into)
{
    for (auto old = before.begin(); old != before.end(); ++old) {
        const std::string path = prefix + old.key();
        const auto now = after.find(old.key());
        if (now == after.end())
            into.push_back({path, *old, std::nullopt});
        else if (old->is_object() && now->is_object())
            collectDifferences(*old, *now, path + '.', into);
        else if (*old != *now)
            into.push_back({path, *old, *now});
    }
    for (auto now = after.begin(); now != after.end(); ++now) {
        if (!before.contains(now.key()))
            into.push_back({prefix + now.key(), std::nullopt, *now});
    }
}

} // namespace

std::vector<ConfigDifference> diffConfigs(const Json& before, const Json& after)
{
    std::vector<ConfigDifference> differences;
    collectDifferences(before, after, {}, differences);
    std::ranges::sort(differences, {}, &ConfigDifference::path);
    return differences;
}

} // namespace sw
