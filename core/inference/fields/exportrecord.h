#pragma once

#include "core/inference/fields/field.h"

namespace sw {

/// What an export notes in its config about the values there, under a key that engines ignore.
struct ExportRecord {
    static constexpr int kVersion = 1;
    static constexpr const char* kKey = "shapewright";

    /// The values that were guesses, by key.
    Json guesses = Json::object();
    /// The values that the user chose in place of the published ones.
    Json departures = Json::object();
    /// The user said that this is no published checkpoint, whatever its name.
    bool isOwn = false;

    /// Empty for a config without one, or with one of a later version.
    static ExportRecord in(const Json& config);
    static ExportRecord of(const Fields& fields, ConfigFormat format);

    bool hasGuess(const std::string& key, const Json& value) const;
    bool hasDeparture(const std::string& key, const Json& value) const;
    /// An empty record removes the key.
    void writeTo(Json& config) const;
};

} // namespace sw
