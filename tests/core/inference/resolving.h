#pragma once

#include "core/inference/analysis.h"
#include "core/inference/fields/fieldvalue.h"
#include "tests/support/drafters.h"

#include <gtest/gtest.h>

namespace sw::test {

/// What is known besides the tensors. A null leaves that source out.
struct Sources {
    Json config;
    Json target;
    /// The values of the one drafter in the catalogue, `acme/Tiny-DFlash`.
    Json published;
    std::map<std::string, std::string> edits;
    /// What reading the weights has shown, by key.
    std::map<std::string, Claim> observed;
    std::string engine;
    std::string knownAs;
};

/// Resolves a tiny drafter through the core's own interfaces, with no CLI.
class Resolving : public testing::Test {
protected:
    Resolution resolve(const Sources& sources, const Catalogue& catalogue, const std::string& file)
    {
        folder.writeWeights(file, tensors);
        // The fields of a resolution point into its analysis.
        const Analysis& analysis = *m_analyses.emplace_back(analyse(folder.at(file), {}).value());
        Context context{
            .choices = {.knownAs = sources.knownAs, .engine = findEngine(sources.engine), .edits = sources.edits}};
        if (!sources.config.is_null())
            context.inputs.ownConfig = std::make_shared<JsonFile>(JsonFile{folder.at("config.json"), sources.config});
        if (!sources.target.is_null())
            context.choices.target = std::make_shared<Target>(Target::fromConfig(sources.target, "target").value());
        context.evidence.record({{.probe = "test", .claims = sources.observed}});
        return analysis.resolve(context, catalogue);
    }

    Resolution resolve(const Sources& sources)
    {
        Catalogue catalogue;
        if (!sources.published.is_null()) {
            Json entry = {{"name", "acme/Tiny-DFlash"}, {"family", "dflash"}, {"values", sources.published}};
            entry["values"]["intermediate_size"] = 160;
            catalogue.add({{"version", 1}, {"drafters", {entry}}}, "own.json");
        }
        return resolve(sources, catalogue, "acme-tiny-dflash/model.safetensors");
    }

    /// "16 guess"
    static std::string outcome(const Resolution& resolution, const std::string& key)
    {
        const Claim& claim = findField(resolution.fields, key)->effective;
        return formatValue(claim.value) + ' ' + std::string(originInfo(claim.origin).name);
    }

    Listing tensors = dflashTensors();
    TempFolder folder;

private:
    std::vector<std::shared_ptr<const Analysis>> m_analyses;
};

} // namespace sw::test
