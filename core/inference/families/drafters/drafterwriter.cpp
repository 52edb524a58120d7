#include "core/inference/families/drafters/drafterwriter.h"

#include "core/inference/families/drafters/drafterconfig.h"
#include "core/inference/fields/fieldvalue.h"
#include "core/inference/fields/rope.h"
#include "core/inference/fields/spellings.h"

namespace sw {
namespace {

/// Keys that the writer derives from fields, in one format or the other.
constexpr std::array kDerivedPaths = {
    "use_sliding_window",    "max_window_layers",      "rope_parameters",           "rope_scaling",
    "dflash_config.use_swa", "speculators_model_type", "sliding_window_non_causal", "speculators_config",
    "speculators_version",
};

class DrafterWriter {
public:
    DrafterWriter(const Family& family, const Resolution& resolution, const Json& existing)
        : m_family(family), m_resolution(resolution), m_fields(resolution.fields),
          m_old(DrafterConfig::read(existing, 0, NestedIds(family, valueAt(resolution.facts, "sure_target")))),
          m_amends(m_old.describesModel() && m_old.format == resolution.format)
    {
        if (m_old.flattened.is_null())
            return;
        m_config = m_old.format == resolution.format ? existing : convertible();
        m_old.nestedIds.toTaps(m_config);
    }

    Json write() &&
    {
        if (!keepsVariant())
            eraseWrongKeys();
        const bool isSpeculators = m_resolution.format == ConfigFormat::Speculators;
        if (isSpeculators && !m_config[kLayerConfigKey].is_object())
            m_config[kLayerConfigKey] = Json::object();
        Json& layer = isSpeculators ? m_config[kLayerConfigKey] : m_config;
        const Json rope = valueAt(layer, "rope_parameters");
        for (const Field& field : m_fields) {
            if (isWritten(field))
                isSpeculators && !field.spec->handler ? writeSpeculatorsField(field)
                                                      : writeField(m_config, *field.spec, field.effective.value);
        }
        writeRopeKeys(layer);
        // One object for each kind of layer says more than a base and a scaling can.
        if (!rope.empty() && std::all_of(rope.begin(), rope.end(), [](const Json& one) { return one.is_object(); }) &&
            isUnchanged("rope_theta") && isUnchanged("rope_scaling"))
            layer["rope_parameters"] = rope;
        writeWindowKeys(layer);
        if (isSpeculators && !keepsVariant())
            writeSpeculatorsKeys();
        m_old.nestedIds.fromTaps(m_config, m_old.flattened);
        return std::move(m_config);
    }

private:
    bool keepsVariant() const { return m_resolution.isVariant && m_amends; }

    /// Whether the config says what the field does, so that its keys need not change.
    bool isUnchanged(std::string_view key) const
    {
        const Field* field = findField(m_fields, key);
        return m_amends && (!field || !field->isUsed || field->keepsConfigValue());
    }

    /// The old config without the keys that the other format spells differently.
    Json convertible() const
    {
        Json config = keysUnknownTo(m_family, m_old.flattened);
        Json& layer = m_resolution.format == ConfigFormat::Speculators ? config[kLayerConfigKey] : config;
        for (const std::string& path : CopiedPaths::in(m_family, m_old.flattened, m_resolution.facts).doubtful)
            setPath(layer, path, valueAt(m_old.flattened, path));
        return config;
    }

    void eraseWrongKeys()
    {
        std::vector<std::string> paths = keysForAbsentTensors(m_family, m_old.flattened, m_fields);
        for (std::string& path : CopiedPaths::in(m_family, m_old.flattened, m_resolution.facts).certain)
            paths.push_back(std::move(path));
        for (const Field& field : m_fields) {
            for (const Spelling& spelling : spellingsIn(m_old.flattened, *field.spec)) {
                if (!spelling.value && !field.spec->handler)
                    paths.push_back(spelling.path);
            }
        }
        const std::string inLayer = kLayerConfigKey + '.';
        for (const std::string& path : paths) {
            erasePath(m_config, path);
            erasePath(m_config, inLayer + path);
        }
    }

    bool isWritten(const Field& field) const
    {
        const FieldSpec& spec = *field.spec;
        const Claim& claim = field.effective;
        const bool isKept = m_amends && field.keepsConfigValue() && claim.origin != Origin::Edited;
        // Where a default matters, or depends on other keys, engines know it better than we do.
        const bool staysOut = isKept && field.isLeftOut &&
                              (spec.matters() || stringOf(spec.engineDefault.value_or(Json())).starts_with('='));
        if (!field.isUsed || spec.key == "rope_scaling" || staysOut || claim.isSafeDefault)
            return false;

        if (keepsVariant())
            return claim.origin == Origin::Edited ||
                   (claim.isCertain() && field.configured && *field.configured != claim.value);
        if (spec.handler)
            return true;
        const bool isStated = !spellingsIn(m_old.flattened, spec).empty();
        const bool isDefault =
            spec.engineDefault && valueOrFact(*spec.engineDefault, m_resolution.facts) == claim.value;
        if (claim.value.is_null())
            return claim.isKnown() && (field.isRequired || (isStated && !isKept));
        return !(spec.omitsDefault && isDefault && (!isStated || isKept));
    }

    void writeSpeculatorsField(const Field& field)
    {
        const FieldSpec& spec = *field.spec;
        const Json& value = field.effective.value;
        if (spec.speculatorsPath.empty() || (value.is_null() && field.isRequired))
            return;
        updateSpellings(m_config, spec, value);
        updateSpellings(m_config[kLayerConfigKey], spec, value);
        if (const Json shifted = shiftedIds(value, spec.offsetAt(spec.speculatorsPath));
            valueAt(m_config, spec.speculatorsPath) != shifted)
            setPath(m_config, spec.speculatorsPath, shifted);
    }

    void writeRopeKeys(Json& layer) const
    {
        const Field& base = *findField(m_fields, "rope_theta");
        const bool isAsItWas = isUnchanged("rope_theta") && isUnchanged("rope_scaling");
        if (!base.effective.value.is_null() && !(isAsItWas && (base.isLeftOut || keepsVariant())))
            writeRope(layer, base.effective.value, effectiveValue(m_fields, "rope_scaling"));
    }

    /// transformers' Qwen3 config erases the window without these.
    void writeWindowKeys(Json& layer)
    {
        const Json& types = effectiveValue(m_fields, "layer_types");
        const bool isAsItWas = isUnchanged("layer_types");
        if (types.is_null() || (isAsItWas && (keepsVariant() || findField(m_fields, "layer_types")->isLeftOut)))
            return;
        if (hasSlidingLayer(types) || !isAsItWas || !layer.contains("use_sliding_window"))
            layer["use_sliding_window"] = hasSlidingLayer(types);
        layer.emplace("max_window_layers", types.size());
        if (!isAsItWas && m_amends)
            erasePath(m_config, "dflash_config.use_swa");
    }

    void writeSpeculatorsKeys()
    {
        const Json& type = m_family.speculators["type"];
        Json& layerType = m_config[kLayerConfigKey]["model_type"];
        if (!isSpeculatorsLayerType(layerType)) {
            const Json& own = effectiveValue(m_fields, "model_type");
            layerType = isSpeculatorsLayerType(own) ? own : findField(m_fields, "model_type")->withoutConfig.value;
        }
        if (!m_amends) {
            m_config.emplace("draft_vocab_size", effectiveValue(m_fields, "vocab_size"));
            if (type == "dflash" && valueAt(m_resolution.facts, "has.head") == true)
                m_config.emplace("sample_from_anchor", false);
        }
        // vLLM applies this key to full layers too, which are never causal.
        const Json& types = effectiveValue(m_fields, "layer_types");
        if (findField(m_fields, "is_causal") && !types.is_null() &&
            !(hasSlidingLayer(types) && isUnchanged("layer_types") && isUnchanged("is_causal")))
            m_config["sliding_window_non_causal"] =
                !hasSlidingLayer(types) || effectiveValue(m_fields, "is_causal") == false;
        if (m_config["speculators_model_type"] != type || !m_config.contains("architectures")) {
            m_config["speculators_model_type"] = type;
            m_config["architectures"] = Json::array({m_family.speculators["architecture"]});
        }
        setPath(m_config, "speculators_config.algorithm", type);
        writeProposalMethod();
        if (!findPath(m_config, "speculators_config.verifier.architectures"))
            setPath(m_config, "speculators_config.verifier.architectures",
                    stringsOf(valueAt(m_resolution.facts, "target.architectures")));
    }

    void writeProposalMethod()
    {
        Json& settings = m_config["speculators_config"];
        settings.emplace("default_proposal_method", "greedy");
        Json& methods = settings["proposal_methods"];
        if (!methods.is_array() || methods.empty() || !methods[0].is_object())
            methods = Json::array({Json::object()});
        methods[0].emplace("proposal_type", "greedy");
        Json& tokens = methods[0]["speculative_tokens"];
        const bool fitsBlock = isUnchanged("block_size") && isUnchanged("sample_from_anchor") &&
                               tokens <= effectiveValue(m_fields, "block_size");
        if (!tokens.is_number() || !(m_family.fixedProposals || fitsBlock))
            tokens = m_family.proposals(m_resolution.facts);
    }

    const Family& m_family;
    const Resolution& m_resolution;
    const Fields& m_fields;
    const DrafterConfig m_old;
    /// Whether the old config is whole and in the right format, so that it may work as it is.
    const bool m_amends;
    Json m_config = Json::object();
};

} // namespace

Json keysUnknownTo(const Family& family, const Json& config)
{
    Json rest = DrafterConfig::read(config, 0, NestedIds(family, {})).flattened;
    if (rest.is_null())
        return Json::object();
    for (const FieldSpec& spec : family.fields)
        eraseField(rest, spec);
    for (const auto* paths : {&family.targetOnlyPaths, &family.targetRopePaths, &family.tensorClaimPaths}) {
        for (const std::string& path : *paths)
            erasePath(rest, path);
    }
    for (const char* path : kDerivedPaths)
        erasePath(rest, path);
    return rest;
}

Result<Json> composeDrafterConfig(const Family& family, const Resolution& resolution, const Json& existing)
{
    const bool isSpeculators = valueAt(existing, kLayerConfigKey).is_object();
    const bool converts = isSpeculators != (resolution.format == ConfigFormat::Speculators);
    const bool hasOwnConfig = valueAt(resolution.facts, "described") == true;
    if (resolution.isVariant &&
        (converts || (!hasOwnConfig && effectiveValue(resolution.fields, "architectures").is_null()))) {
        return fail(
            Code::NoConfigForKind,
            say("Shapewright does not know which class and keys this variant needs, so it writes no new config for "
                "it."),
            sentences(
                {family.identity.advice.empty() ? say("Use the config that came with it.") : family.identity.advice,
                 converts ? Text() : say("If you know that an engine's class loads it as it is, set architectures.")}));
    }
    if (resolution.format == ConfigFormat::Speculators &&
        (family.speculators.is_null() || (converts && valueAt(resolution.facts, "own_code") == true))) {
        return fail(Code::NoConfigForKind,
                    say("The speculators format cannot describe this %1.", family.identity.title),
                    say("Export it in the native format."));
    }
    return DrafterWriter(family, resolution, existing).write();
}

} // namespace sw
