#pragma once

#include "core/inference/families/drafters/cataloguematch.h"
#include "core/inference/families/drafters/drafterconfig.h"
#include "core/inference/families/drafters/nestedids.h"
#include "core/inference/families/drafters/tapsplit.h"
#include "core/inference/fields/fieldresolver.h"

namespace sw {

/// Adds what is special to drafters: the catalogue, a template, and the rules for taps, masks and layer types.
class DrafterResolver final : public FieldResolver {
public:
    struct Drafter {
        const Family& family;
        const TapSplit& split;
        const CatalogueMatch& match;
        const Catalogue& catalogue;
        const DrafterConfig& config;
        /// That of the export.
        ConfigFormat format;
        bool isVariant;
    };

    DrafterResolver(Sources sources, const Drafter& drafter);

private:
    Claim fromTarget(const FieldSpec& spec) const override;
    Claim published(const FieldSpec& spec) const override;
    Claim compute(const FieldSpec& spec, const Rule& rule) const override;
    Text problemInContext(const FieldSpec& spec, const Json& value) const override;
    Json correction(const FieldSpec& spec, const Json& value) const override;
    bool targetWouldHelp(const FieldSpec& spec) const override;
    bool judges(const FieldSpec& spec) const override;
    void deriveFacts() override;

    void addConfigFacts();
    Claim publishedClass(const FieldSpec& spec) const;
    Text problemWithClass(const Json& architectures) const;
    Text problemWithTaps(const Json& ids) const;
    Claim usualForVocabulary(const FieldSpec& spec) const;
    Claim tokenizerMask() const;

    Drafter m_drafter;
    NestedIds m_nestedIds;
    Json m_template;
    std::string m_templateName;
};

/// What is known of the target: its given config over what its makers published. Null if nothing is.
Json targetFacts(const Target* given, const CatalogueMatch& match);

/// `count` layers from `first` to `last`, rounded as Python rounds: halves to even.
Json evenlySpacedLayers(std::int64_t first, std::int64_t last, std::int64_t count);

} // namespace sw
