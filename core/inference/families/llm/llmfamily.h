#pragma once

#include "core/inference/fields/fieldspec.h"
#include "core/inference/shapes/tensorlayout.h"

namespace sw {

/// Language models with the same tensor names, put together from the parts in `resources/models/`.
/// `docs/extending/families.md` describes their JSON form.
struct LlmFamily {
    /// One `model_type` that has these names.
    struct Type {
        std::string name;
        std::string architecture;
        /// What transformers calls the class, where the published name differs.
        std::string otherArchitecture;
        /// What transformers takes for keys that a config leaves out; null where that is not recorded.
        Json defaults;
    };

    std::string name;
    Text title;
    TensorLayout layout;
    std::vector<FieldSpec> fields;
    /// The commonest first.
    std::vector<Type> types;
    /// What loaders accept before the names of the layers, the longest first.
    std::vector<std::string> roots;
    /// Whether a model is published with no root. In other families that marks a backbone without its head.
    bool isPublishedBare = false;
    /// Whether the language model's keys lie in `text_config`.
    bool isNested = false;
    /// The object with the RoPE base and scaling, within the language model's keys.
    std::string ropePath;
    /// Values by path that a config needs, and that no field decides.
    Json constants;
    /// For a key, the key that it `divides` or that it is `atMost`. For a list of layers, the keys that count its
    /// `entries` and that they are `below`.
    Json limits;
    /// Where no config lists the layer types, `every` so many layers one is full and the `others` are not.
    /// Layers slide in any case from `slidingFrom` on. `fromLast` counts back from a full last layer.
    Json cycle;
    /// Keys of `per_layer_config`, each with the field that says the same.
    Json perLayerKeys;
    /// Config paths that hold the layer types in a code of their own; see `layercodes.h`.
    Json layerCodes;

    /// `variant` names a part to load in place of the family's own.
    static LlmFamily load(const std::string& name, const std::string& variant = {});
    /// Whether any family has this `model_type`.
    static bool knowsType(const std::string& type);
    /// The `model_type` of a class of any family; empty if none has it.
    static std::string typeOfClass(const Json& architecture);

    /// Null if the type is not of this family.
    const Type* findType(const Json& type) const;
    /// The path of one of the language model's keys.
    std::string textPath(const std::string& key) const { return isNested ? "text_config." + key : key; }
};

} // namespace sw
