#pragma once

#include "core/base/findingcode.h"
#include "core/inference/engine.h"
#include "core/inference/fields/claim.h"
#include <map>
#include <memory>

namespace sw {

enum class FieldType {
    Integer,
    /// Any number above zero; written without a fraction where it has none.
    Number,
    /// Like `Number`, but always written with a fraction, which transformers 5 insists on.
    Real,
    Boolean,
    String,
    Strings,
    Integers,
    /// One id, or a list of them.
    TokenIds,
    LayerTypes,
    Object,
};

/// What a wrong value costs.
enum class Harm {
    /// Engines behave the same with any valid value.
    None,
    /// Too little to hold back a verdict of `ready`.
    Low,
    Some,
    /// The model is of no use.
    Severe,
};

/// How a value contradicts the tensors.
struct Misfit {
    Text message;
    std::string tensor;
    /// What to write instead, and that repair in words.
    Claim replacement;
    Text repair;
};

/// The code behind a field whose value is too intricate for the rules of a spec.
class FieldHandler {
public:
    virtual ~FieldHandler() = default;

    virtual std::optional<Misfit> check(const Json& value, const Engine* engine) const = 0;
    /// A null value removes the field.
    virtual void write(Json& config, const Json& value) const = 0;
};

/// All that is known of one config key. The form, `--set`, the audit and the writer all work from it.
/// `docs/extending/families.md` describes its JSON form.
struct FieldSpec {
    std::string key;
    FieldType type = FieldType::Integer;
    std::int64_t minimum = 1;
    std::int64_t maximum = 0;
    /// For a string, the values allowed; empty allows any.
    std::vector<std::string> choices;
    /// Null is a value here: "none".
    bool isNullable = false;

    Text label;
    /// What goes wrong if the value is wrong.
    Text risk;
    Harm harm = Harm::Some;
    /// The code of the finding for an invalid value.
    Code invalidCode = Code::BadValue;
    /// The code for a config that omits or misstates it, where that is not the usual one.
    std::optional<Code> mismatchCode;
    /// If not empty, a config may have another value than the proven one, and gets this as a note. %1 is the file, and
    /// %2 the proven value.
    std::string harmlessMismatch;
    /// With one, only the first of the field's spellings in a config counts.
    std::shared_ptr<const FieldHandler> handler;
    /// Its place among the parameters that users edit most, counted from 1; 0 for the rest.
    int rank = 0;

    /// An optional field may stay unknown, unless `requiredWhen` is given and holds.
    bool isOptional = false;
    Json requiredWhen;
    /// A config may leave it out, since engines' defaults are usually right.
    bool isOptionalInConfig = false;
    /// Engines run a config that lacks it, so an export must not fill it in with a guess.
    bool loadsWithout = false;
    /// An export replaces an invalid value of a config with the inferred one, where other fields stop the export.
    bool replacesInvalid = false;
    /// The field is in use only while this holds.
    Json usedWhen;

    std::vector<Rule> proofs;
    /// The key of the target's config that it must equal.
    std::string targetKey;
    std::vector<Rule> guesses;

    /// Where an export writes it. Empty for a value that only explains others.
    std::vector<std::string> writePaths;
    /// Every spelling, the one that wins first. It includes `writePaths`.
    std::vector<std::string> readPaths;
    /// Paths that count layers from another start, with what they add.
    std::map<std::string, std::int64_t> offsets;
    /// The paths that an engine looks at, by its name or `*`, where that is not all of them. Empty: it has no use for
    /// the key.
    std::map<std::string, std::vector<std::string>> readBy;
    /// Other values that a config may have for a proven one.
    std::vector<Rule> alsoAccepts;
    /// What engines assume when the key is absent, where that can be harmless.
    std::optional<Json> engineDefault;
    /// The same for one reader, by its name, where that differs.
    std::map<std::string, Json> defaultBy;
    /// An export adds the key only where the value is not the default.
    bool omitsDefault = false;
    /// What engines do when it is absent.
    Text whenAbsent;
    /// Its path in the speculators format; empty if it has none.
    std::string speculatorsPath;

    static FieldSpec fromJson(const Json& entry);

    bool matters() const { return harm >= Harm::Some; }
    std::int64_t offsetAt(const std::string& path) const;
};

const FieldSpec* findSpec(const std::vector<FieldSpec>& specs, std::string_view key);

} // namespace sw
