#pragma once

#include "widgets/document/document.h"

namespace sw {

class Measurements;

// What the user chose about a checkpoint is kept in a JSON file of its own. `docs/using/window.md` has the format.

constexpr int kMemoryVersion = 1;

Json memoryOf(const Document& document, const Measurements& measurements);
/// It fails, and changes nothing, where a newer release wrote the file.
Result<void> remember(const Document& document, const Json& memory);

/// Gives `loaded` what was remembered, unless the weights have changed since. What the request names wins.
void recall(Loaded& loaded, const OpenRequest& request, const Services& services, const Job& job);

/// A SHA-256 that stands for a value.
std::string digestOf(const Json& value);

/// Nothing if a stored value is not of the type.
template <typename Value>
std::optional<Value> parsedAs(const Json& stored)
{
    try {
        return stored.get<Value>();
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

} // namespace sw
