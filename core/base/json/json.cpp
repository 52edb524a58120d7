#include "core/base/json/json.h"

#include "core/base/resources.h"
#include "core/base/strings.h"

#include <algorithm>
#include <stdexcept>

namespace sw {
namespace {

bool holdsVerbatimNumber(const Json& value)
{
    return value.is_binary() || (value.is_structured() && std::any_of(value.begin(), value.end(), holdsVerbatimNumber));
}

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

/// JSON allows direction overrides and C1 controls in a string, but they act on a terminal or disguise a key.
std::string withHiddenControlsEscaped(std::string json)
{
    if (std::ranges::all_of(json, [](char c) { return static_cast<unsigned char>(c) < 0x7F; }))
        return json;
    std::vector<std::string> lines;
    for (const std::string_view line : split(json, "\n"))
        lines.push_back(printable(line));
    return join(lines, "\n");
}

} // namespace

const Json* findPath(const Json& root, std::string_view path)
{
    const Json* at = &root;
    for (std::size_t start = 0, end = 0; at && start < path.size(); start = end + 1) {
        end = std::min(path.find('.', start), path.size());
        if (end > start) {
            const auto found = at->find(path.substr(start, end - start));
            at = found == at->end() ? nullptr : &*found;
        }
    }
    return at;
}

const Json& valueAt(const Json& root, std::string_view path)
{
    const Json* found = findPath(root, path);
    return found ? *found : nullJson();
}

void setPath(Json& root, std::string_view path, Json value)
{
    Json* at = &root;
    for (const std::string_view key : split(path, ".")) {
        if (!at->is_object())
            *at = Json::object();
        at = &(*at)[std::string(key)];
    }
    *at = std::move(value);
}

void erasePath(Json& root, std::string_view path)
{
    const std::size_t dot = path.find('.');
    const auto found = root.find(std::string(path.substr(0, dot)));
    if (found == root.end())
        return;
    if (dot != std::string_view::npos)
        erasePath(*found, path.substr(dot + 1));
    if (dot == std::string_view::npos || (found->is_object() && found->empty()))
        root.erase(found);
}

void overlay(Json& base, const Json& over)
{
    if (!base.is_object() || !over.is_object()) {
        base = over;
        return;
    }
    for (const auto& [key, value] : over.items())
        overlay(base[key], value);
}

std::optional<std::int64_t> integerOf(const Json& value)
{
    if (!value.is_number_integer() || (value.is_number_unsigned() && value.get<std::int64_t>() < 0))
        return std::nullopt;
    return value.get<std::int64_t>();
}

std::string stringOf(const Json& value)
{
    return value.is_string() ? value.get<std::string>() : std::string();
}

std::vector<std::string> stringsOf(const Json& value)
{
    std::vector<std::string> strings;
    for (const Json& entry : value) {
        if (entry.is_string())
            strings.push_back(entry.get<std::string>());
    }
    return strings;
}

Json verbatimNumber(std::string_view text)
{
    return Json::binary({text.begin(), text.end()});
}

void quoteVerbatimNumbers(Json& root, const std::string& prefix)
{
    if (root.is_binary())
        root = prefix + std::string(root.get_binary().begin(), root.get_binary().end());
    for (auto child = root.begin(); root.is_structured() && child != root.end(); ++child)
        quoteVerbatimNumbers(*child, prefix);
}

std::string dumpJson(const Json& value, int indent)
{
    if (!holdsVerbatimNumber(value))
        return withHiddenControlsEscaped(value.dump(indent, ' ', false, Json::error_handler_t::replace));
    Json quoted = value;
    quoteVerbatimNumbers(quoted);
    return dumpJson(quoted, indent);
}

Json parseResource(std::string_view name)
{
    return Json::parse(resource(name));
}

std::size_t placeOfWord(std::string_view word, std::string_view known)
{
    for (std::size_t start = 0, end = 0, place = 0; start < known.size(); start = end + 1, ++place) {
        end = std::min(known.find(' ', start), known.size());
        if (known.substr(start, end - start) == word)
            return place;
    }
    throw std::logic_error("a resource has “" + std::string(word) +
                           "” where one of these belongs: " + std::string(known));
}

void expectKeys(const Json& object, std::string_view known)
{
    for (const auto& entry : object.items())
        placeOfWord(entry.key(), known);
}

std::vector<ConfigDifference> diffConfigs(const Json& before, const Json& after)
{
    std::vector<ConfigDifference> differences;
    collectDifferences(before, after, {}, differences);
    std::ranges::sort(differences, {}, &ConfigDifference::path);
    return differences;
}

} // namespace sw
