#include "core/layout/tensorlayout.h"

namespace sw {

namespace {

std::map<std::string, std::string> stringMap(const Json& object)
{
    return object.is_object() ? object.get<std::map<std::string, std::string>>() : std::map<std::string, std::string>();
}

} // namespace

std::string TensorSpec::nameInLayer(std::uint64_t layer) const
{
    return isPerLayer() ? std::string(name).replace(name.find('#'), 1, std::to_string(layer)) : name;
}

TensorLayout TensorLayout::fromJson(const Json& family)
{
    TensorLayout layout{.aliases = stringMap(valueAt(family, "aliases")),
                        .equalities = stringMap(valueAt(family, "equal")),
                        .units = stringMap(valueAt(family, "units"))};
    for (const Json& entry : valueAt(family, "tensors")) {
        TensorSpec spec{.name = stringOf(entry.at("name")),
                        .group = stringOf(valueAt(entry, "group")),
                        .about = say(stringOf(valueAt(entry, "about")))};
        for (const std::string& formula : stringsOf(entry.at("shape")))
            spec.shape.emplace_back(formula);
        layout.tensors.push_back(std::move(spec));
    }
    return layout;
}

Text TensorLayout::describeShape(const TensorSpec& spec, const Sizes& sizes) const
{
    const auto wordsFor = [&](const std::string& key) {
        const auto size = sizes.find(key);
        const auto unit = units.find(key);
        if (size == sizes.end())
            return Text::literal(key);
        return unit == units.end() ? say("%1 %2", key, size->second) : say(unit->second, size->second);
    };
    Text shape;
    for (const Dimension& dimension : spec.shape)
        shape = shape.empty() ? dimension.describe(wordsFor) : say("%1 × %2", shape, dimension.describe(wordsFor));
    return shape;
}

} // namespace sw
