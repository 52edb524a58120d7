#pragma once

#include "core/model/choices.h"
#include "core/model/proofs.h"

namespace sw {

/// Settles each field in turn by the precedence of origins. A field's rules see the fields before it.
/// A kind of model adds its own knowledge by overriding the hooks.
class FieldResolver {
public:
    struct Inputs {
        const std::vector<FieldSpec>& specs;
        const Proofs& proofs;
        const SizeSolver& solver;
        const Choices& choices;
        /// Null if there is none, or if it does not fit the tensors.
        const Target* target = nullptr;
        /// The existing config with its keys where `FieldSpec::readPaths` look; null if there is none.
        Json config;
        std::string configName;
    };

    explicit FieldResolver(Inputs inputs);
    virtual ~FieldResolver() = default;

    /// Call once. `findings` receives invalid values, contradicting edits and unknown required fields.
    Fields resolve(Findings& findings);
    const Json& facts() const { return m_facts; }
    /// Why the field cannot have this value; empty if it can.
    Text problemWith(const FieldSpec& spec, const Json& value) const;
    const Inputs& inputs() const { return m_inputs; }

protected:
    /// A value from a catalogue or a template. Unknown if there is none, though it may carry alternatives.
    virtual Claim published(const FieldSpec& spec) const;
    /// The value of a rule that names a function. Unknown if the function has none.
    virtual Claim compute(const FieldSpec& spec, const Rule& rule) const;
    /// What is wrong with a well-typed value in the light of the fields before it; empty if nothing is.
    virtual Text problemInContext(const FieldSpec& spec, const Json& value) const;
    /// A better replacement for an invalid value than the inferred one, if there is one.
    virtual std::optional<Fix> correction(const FieldSpec& spec, const Json& value) const;
    /// Adds to `m_facts` what follows from the fields settled so far.
    virtual void deriveFacts() {}
    /// How the user can supply a field that is unknown.
    virtual Text remedyForUnknown(const FieldSpec& spec) const;

    /// A size that has been settled so far.
    std::optional<std::int64_t> size(std::string_view key) const { return integerOf(valueAt(m_facts, key)); }

    Inputs m_inputs;
    Json m_facts;

private:
    Field settle(const FieldSpec& spec) const;
    const Claim* measured(const FieldSpec& spec) const;
    Claim certain(const FieldSpec& spec) const;
    Claim uncertain(const FieldSpec& spec) const;
    Claim guessed(const FieldSpec& spec) const;
    Claim fittingHeadSizes(const FieldSpec& spec) const;
    void takeFromConfig(Field& field) const;
    Claim following(const FieldSpec& spec, const Sizes& assumed, Origin origin) const;
    Sizes openSizes(const std::function<Json(const FieldSpec&)>& valueOf) const;
    std::optional<Finding> validate(const Field& field) const;

    Fields m_fields;
    /// The sizes that the tensors leave open, as the user and the config set them.
    Sizes m_editedSizes;
    Sizes m_configuredSizes;
};

} // namespace sw
