#include "core/inference/families/adapters/lorafactors.h"

#include "core/base/strings.h"
#include "core/inference/families/quantisation/modulesurvey.h"

#include <algorithm>
#include <set>

namespace sw {

namespace {

struct StoredFactor {
    const Weight* weight = nullptr;
    bool ranksFirst = false;

    /// Reads the first two axes, as a convolution has them, or the last two, as a stack of experts has.
    LoraFactor read(bool isStacked) const
    {
        if (!weight)
            return {};
        if (weight->shape.size() < 2)
            return {weight->storedName()};
        const std::size_t first = isStacked ? weight->shape.size() - 2 : 0;
        return {weight->storedName(), weight->shape[first + (ranksFirst ? 0 : 1)],
                weight->shape[first + (ranksFirst ? 1 : 0)]};
    }
};

struct StoredUpdate {
    StoredFactor down;
    StoredFactor up;
    bool isTransposed = false;

    bool isStacked() const
    {
        if (isTransposed || !down.weight || !up.weight)
            return isTransposed;
        const auto& downShape = down.weight->shape;
        const auto& upShape = up.weight->shape;
        return downShape.size() == 3 && upShape.size() == 3 && downShape[0] == upShape[0] && downShape[1] == upShape[2];
    }
};

/// By module, and by what follows the factor's name, which tells named adapters apart.
using StoredUpdates = std::map<std::pair<std::string, std::string>, StoredUpdate>;

void addFactor(StoredUpdates& updates, const Weight& weight, const std::string& name)
{
    for (const Json& spelling : adapterTable().at("factors")) {
        for (const bool isDown : {true, false}) {
            const auto& part = spelling.at(isDown ? "down" : "up").get_ref<const std::string&>();
            const std::size_t at = name.find(part);
            const std::size_t end = at + part.size();
            if (at == std::string::npos || (end < name.size() && name[end] != '.') || name.ends_with(".bias"))
                continue;
            StoredUpdate& update = updates[{name.substr(0, at), name.substr(end)}];
            update.isTransposed = spelling.contains("transposed") && !name.ends_with(".weight");
            (isDown ? update.down : update.up) = {&weight, isDown != update.isTransposed};
            return;
        }
    }
}

} // namespace

const Json& adapterTable()
{
    static const Json table = parseResource("adapters.json");
    return table;
}

std::vector<LoraUpdate> findLoraUpdates(const WeightSet& weights)
{
    StoredUpdates stored;
    for (const Weight& weight : weights.all())
        addFactor(stored, weight, weights.prefix() + std::string(weight.name));
    std::vector<LoraUpdate> updates;
    for (const auto& [names, pair] : stored) {
        const bool isStacked = pair.isStacked();
        updates.push_back({names.first, pair.down.read(isStacked), pair.up.read(isStacked)});
    }
    return updates;
}

bool holdsBaseModel(std::span<const LoraUpdate> updates, const WeightSet& weights)
{
    const std::vector<std::string> savedWhole = stringsOf(valueAt(adapterTable(), "savedWhole.names"));
    std::set<std::string_view> layers;
    for (const LoraUpdate& update : updates) {
        const auto module = std::string_view(update.module).substr(0, update.module.find(".parametrizations."));
        if (std::ranges::none_of(savedWhole, [&](const std::string& part) { return contains(leafOf(module), part); }))
            layers.insert(module);
    }
    return std::ranges::any_of(weights.all(), [&](const Weight& weight) {
        const std::string name = weights.prefix() + std::string(weight.name);
        if (weight.shape.size() < 2 || name.ends_with(".dora_scale"))
            return false;
        for (std::size_t dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot + 1)) {
            if (layers.contains(std::string_view(name).substr(0, dot)) && !contains(name.substr(dot), "lora"))
                return true;
        }
        return false;
    });
}

} // namespace sw
