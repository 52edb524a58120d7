#pragma once

#include "core/inference/families/drafters/cataloguematch.h"
#include "core/inference/fields/fieldresolver.h"

namespace sw {

/// Adds what is special to drafters: the catalogue, a template, and the rules for taps, masks and layer types.
class DrafterResolver final : public FieldResolver {
public:
    DrafterResolver(Sources sources, const CatalogueMatch& match, const Catalogue& catalogue, ConfigFormat format);

private:
    Claim published(const FieldSpec& spec) const override;
    Claim compute(const FieldSpec& spec, const Rule& rule) const override;
    Text problemInContext(const FieldSpec& spec, const Json& value) const override;
    Json correction(const FieldSpec& spec, const Json& value) const override;
    bool targetWouldHelp(const FieldSpec& spec) const override;
    void deriveFacts() override;

    Text problemWithTaps(const Json& ids) const;
    Claim usualForVocabulary(const FieldSpec& spec) const;
    Claim tokenizerMask() const;

    const CatalogueMatch& m_match;
    const Catalogue& m_catalogue;
    Json m_template;
    std::string m_templateName;
};

/// `count` layers from `first` to `last`, rounded as Python rounds: halves to even.
Json evenlySpacedLayers(std::int64_t first, std::int64_t last, std::int64_t count);

} // namespace sw
