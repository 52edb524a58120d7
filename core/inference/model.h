#pragma once

#include "core/checkpoint/tensor.h"
#include "core/inference/catalogue/catalogue.h"
#include "core/inference/context.h"
#include "core/inference/fields/field.h"

namespace sw {

/// What a checkpoint is.
struct Identity {
    /// The stable `kind` of the JSON replies.
    std::string kind = "other";
    /// Finer than the kind: the name of its file in `resources/`.
    std::string family;
    /// "DFlash drafter"
    Text title;
    /// For a checkpoint that gets no config, what it needs instead.
    Text advice;
    /// The heading of its editable fields: "DFlash parameters".
    Text parametersTitle;
    std::optional<std::uint64_t> layerCount;
    bool isDrafter = false;
    /// What stands before the names that loaders expect, such as `_orig_mod.`; empty if nothing does.
    std::string wrapperPrefix;
};

/// The answer to "can I serve this?"
enum class Verdict { Broken, NeedsInput, Ready, Unchecked };

/// The fields of a model in one context.
struct Resolution {
    Fields fields;
    Findings findings;
    /// Known checkpoints with these shapes, and those of them that the target and the names leave, the best first.
    std::vector<std::string> sameShapes;
    std::vector<std::string> candidates;
    /// Whether it is the first candidate, and does not merely look like it.
    bool isIdentified = false;
    /// Whether it differs from its family in ways that we cannot check.
    bool isVariant = false;
    /// Known targets whose sizes are compatible.
    std::vector<std::string> compatibleTargets;
    /// The facts that the family's rules saw; see `core/inference/fields/rule.h`.
    Json facts;
    /// The evidence that still holds.
    Evidence evidence;
    ConfigFormat format = ConfigFormat::Native;
    Verdict verdict = Verdict::Unchecked;
    /// The keys whose values need the user, the most harmful first.
    std::vector<std::string> needs;
};

struct LaunchStep {
    std::map<std::string, std::string> environment;
    std::vector<std::string> arguments;
};

/// The folders or names that a launch command mentions.
struct LaunchPaths {
    std::string drafter;
    std::string target;
};

struct LaunchPlan {
    std::vector<LaunchStep> steps;
    std::vector<std::uint64_t> tensorParallelSizes;
    std::vector<Text> notes;
    /// Whether the commands work only once the weights are in a bundle.
    bool needsBundle = false;
    /// Why the commands cannot be run as they are.
    Findings warnings;
};

/// What the tensors turned out to be. It is made once from the headers and never changes, so `resolve` is a pure
/// function that reads no file and walks no tensors. This base serves a checkpoint that gets no config.
class Model {
public:
    explicit Model(Identity identity) : m_identity(std::move(identity)) {}
    virtual ~Model() = default;

    const Identity& identity() const { return m_identity; }
    /// Faults of the tensors as a whole, which no choice changes.
    const Findings& structureFindings() const { return m_findings; }

    virtual Resolution resolve(const Context& /*context*/, const Catalogue& /*catalogue*/) const { return {}; }
    /// The config.json. Of `existing` it changes only what the resolution gives another value.
    virtual Result<Json> compose(const Resolution& /*resolution*/, const Json& /*existing*/) const
    {
        return fail(Code::NoConfigForKind,
                    say("Shapewright writes no config for this checkpoint (%1).", m_identity.title), m_identity.advice);
    }
    /// Leaves of a config only the keys that the model knows nothing about.
    virtual Json unknownKeysOf(const Json& config) const { return config; }
    virtual Result<LaunchPlan> launch(const Resolution& /*resolution*/, const Engine& /*engine*/,
                                      const LaunchPaths& /*paths*/) const
    {
        return fail(Code::NoLaunchForKind,
                    say("Shapewright has no launch command for this checkpoint (%1).", m_identity.title),
                    m_identity.advice.empty() ? say("Launch commands are for drafters.") : m_identity.advice);
    }
    /// Whether a tensor belongs to the layers that predict further tokens, which a model loads without.
    virtual bool isOfPredictionLayer(const Tensor& /*tensor*/) const { return false; }
    /// A tensor's shape in config terms, and its purpose. Empty if they are not known.
    virtual Text explain(const std::string& /*tensor*/, const Resolution& /*resolution*/) const { return {}; }

protected:
    Identity m_identity;
    Findings m_findings;
};

} // namespace sw
