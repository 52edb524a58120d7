#pragma once

#include "core/inference/context.h"
#include "core/inference/fields/proofs.h"

namespace sw {

/// Settles each field in turn by the precedence of origins. A field's rules see the fields before it.
/// A kind of model adds its own knowledge by overriding the hooks.
class FieldResolver {
public:
    struct Sources {
        const std::vector<FieldSpec>& specs;
        const Proofs& proofs;
        const SizeSolver& solver;
        const Context& context;
        /// Null if there is none, or if it does not fit the tensors.
        const Target* target = nullptr;
        /// The existing config with its keys where `FieldSpec::readPaths` look; null if there is none.
        Json config;
        /// Whether it is a whole config, so that engines take their defaults for the keys that it lacks.
        bool describesModel = false;
    };

    explicit FieldResolver(Sources sources);
    virtual ~FieldResolver() = default;

    /// Call once. `findings` receives invalid values, contradicting edits and unknown required fields.
    Fields resolve(Findings& findings);
    const Json& facts() const { return m_facts; }
    /// Why the field cannot have this value; empty if it can.
    Text problemWith(const FieldSpec& spec, const Json& value) const;
    const Sources& sources() const { return m_sources; }
    const std::string& configName() const { return m_configName; }

protected:
    /// What the target says of the field.
    virtual Claim fromTarget(const FieldSpec& spec) const;
    /// A value from a catalogue or a template. Unknown if there is none, though it may carry alternatives.
    virtual Claim published(const FieldSpec& /*spec*/) const { return {}; }
    /// The value of a rule that names a function. Unknown if the function has none.
    virtual Claim compute(const FieldSpec& spec, const Rule& rule) const;
    /// What is wrong with a well-typed value in the light of the fields before it; empty if nothing is.
    virtual Text problemInContext(const FieldSpec& /*spec*/, const Json& /*value*/) const { return {}; }
    /// A better replacement for an invalid value than the inferred one; null if there is none.
    virtual Json correction(const FieldSpec& /*spec*/, const Json& /*value*/) const { return {}; }
    /// Whether we know which values engines take for the field. If not, a config's value need only be of its type.
    virtual bool judges(const FieldSpec& /*spec*/) const { return true; }
    /// Adds to `m_facts` what follows from the fields settled so far.
    virtual void deriveFacts() {}
    /// Whether naming a target would give this field a value.
    virtual bool targetWouldHelp(const FieldSpec& /*spec*/) const { return false; }

    /// A size that has been settled so far.
    std::optional<std::int64_t> size(std::string_view key) const { return integerOf(valueAt(m_facts, key)); }

    /// Null unless the field has been settled.
    const Field* settled(std::string_view key) const { return findField(m_fields, key); }
    Claim guessed(const FieldSpec& spec) const;

    Sources m_sources;
    std::string m_configName;
    Json m_facts;

private:
    Field settle(const FieldSpec& spec) const;
    Claim strongestWithoutConfig(const FieldSpec& spec) const;
    Claim derivedOrGuessed(const FieldSpec& spec) const;
    Claim fittingHeadSizes(const FieldSpec& spec) const;
    // In fieldrecord.cpp.
    Claim fromRecord(const FieldSpec& spec) const;
    void takeFromRecord(Field& field) const;
    std::optional<Finding> checkRecord(const Field& field) const;

    void takeFromConfig(Field& field) const;
    void takeStatedValue(Field& field, const std::vector<Json>& values) const;
    void takeOmission(Field& field) const;
    void recallGuess(Field& field) const;
    void takeMeasurement(Field& field) const;
    bool accepts(const FieldSpec& spec, const Json& value) const;
    bool fitsTensors(const Sizes& sizes, const std::string& key) const;
    Claim impliedBy(const FieldSpec& spec, const Sizes& assumed, Origin origin) const;
    Sizes openSizes(const std::function<Json(const FieldSpec&)>& valueOf) const;
    std::optional<Finding> validate(const Field& field) const;
    Finding unknownValue(const Field& field) const;

    ExportRecord m_record;
    Fields m_fields;
    /// The sizes that the tensors leave open, as the user, the config and the record set them.
    Sizes m_editedSizes;
    Sizes m_configuredSizes;
    Sizes m_recordedSizes;
};

} // namespace sw
