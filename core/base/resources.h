#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace sw {

/// A JSON or Python file of `resources/`, compiled in.
struct Resource {
    std::string_view name;
    std::string_view content;
};

std::span<const Resource> resources();

inline std::string_view resource(std::string_view name)
{
    for (const Resource& entry : resources()) {
        if (entry.name == name)
            return entry.content;
    }
    throw std::logic_error("no resource named " + std::string(name));
}

} // namespace sw
