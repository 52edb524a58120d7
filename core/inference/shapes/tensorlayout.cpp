#include "core/inference/shapes/tensorlayout.h"

namespace sw {

namespace {

using StringMap = std::map<std::string, std::string>;

} // namespace

std::string TensorSpec::nameInLayer(std::uint64_t layer, std::uint64_t expert) const
{
    std::string filled = name;
    for (const std::uint64_t number : {layer, expert}) {
        if (const std::size_t at = filled.find('#'); at != std::string::npos)
            filled.replace(at, 1, std::to_string(number));
    }
    return filled;
}

TensorLayout TensorLayout::fromJson(const Json& family)
{
    TensorLayout layout{.aliases = family.value("aliases", StringMap()),
                        .equalities = family.value("equal", StringMap()),
                        .extraKind = stringOf(valueAt(family, "extraKind")),
                        .closing = stringOf(valueAt(family, "closing")),
                        .ignored = stringsOf(valueAt(family, "ignored")),
                        .units = family.value("units", StringMap())};
    for (const Json& split : valueAt(family, "splits"))
        layout.splits.emplace_back(stringOf(split.at(0)), Dimension(stringOf(split.at(1))));
    family.at("stack").get_to(layout.stacks.emplace_back());
    for (const Json& stack : valueAt(family, "stacks"))
        stack.get_to(layout.stacks.emplace_back());
    for (const Json& choice : valueAt(family, "choices")) {
        expectKeys(choice, "name kinds byLength byPosition");
        layout.choices.push_back({stringOf(choice.at("name")), stringsOf(choice.at("kinds")),
                                  stringOf(valueAt(choice, "byLength")), valueAt(choice, "byPosition") == true});
    }
    for (const Json& parts : valueAt(family, "variantsLack"))
        layout.variantsLack.push_back(stringsOf(parts));
    if (family.contains("whenMissing")) {
        layout.whenMissing = say(stringOf(family.at("whenMissing")));
        layout.whenUnexpected = say(stringOf(family.at("whenUnexpected")));
    }
    for (const Json& entry : valueAt(family, "tensors")) {
        expectKeys(entry, "name shape group about in each");
        TensorSpec spec{.name = stringOf(entry.at("name")),
                        .group = stringOf(valueAt(entry, "group")),
                        .about = say(stringOf(valueAt(entry, "about"))),
                        .kinds = stringsOf(valueAt(entry, "in")),
                        .countKey = stringOf(valueAt(entry, "each"))};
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
