#include "core/json/json.h"

#include "core/base/resources.h"
#include "core/base/strings.h"

namespace sw {

const Json* findPath(const Json& root, std::string_view path)
{
    const Json* at = &root;
    for (const std::string_view key : split(path, ".")) {
        const auto found = at->find(std::string(key));
        if (found == at->end())
            return nullptr;
        at = &*found;
    }
    return at;
}

const Json& valueAt(const Json& root, std::string_view path)
{
    static const Json null;
    const Json* found = findPath(root, path);
    return found ? *found : null;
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
    for (auto entry = over.begin(); entry != over.end(); ++entry)
        overlay(base[entry.key()], *entry);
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

std::string dumpJson(const Json& value, int indent)
{
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json parseResource(std::string_view name)
{
    return Json::parse(resource(name));
}

} // namespace sw
