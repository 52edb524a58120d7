#include "core/formats/pytorch/statedict.h"

#include "core/base/pattern.h"
#include "core/base/strings.h"
#include "core/formats/pytorch/torchtensor.h"
#include "core/formats/savedfolders.h"

#include <algorithm>
#include <bit>

namespace sw {
namespace {

using pickle::Kind;
using pickle::Pickle;
using pickle::Value;

std::string keyText(const Pickle& pickle, Value key, std::size_t longest = std::string::npos)
{
    return key.kind == Kind::Integer ? std::to_string(key.number) : std::string(pickle.text(key).substr(0, longest));
}

/// The entries of a dictionary or, for another object, its attributes.
std::span<const Value> membersOf(const Pickle& pickle, Value value)
{
    const auto entries = pickle.entries(value);
    return entries.empty() ? pickle.entries(pickle.state(value)) : entries;
}

/// Visits the tensors below a value. Values may be shared, so all the visits of one pickle have a limit together.
class TensorWalk {
public:
    using Visit = std::function<void(const std::string& name, Value tensor)>;

    explicit TensorWalk(const Pickle& pickle)
        : m_pickle(pickle), m_steps(8 * std::ssize(pickle.bytes) + 4096), m_isOpen(pickle.containers.size())
    {
    }

    bool isPastLimit() const { return m_steps < 0; }

    void walk(Value value, const Visit& visit, const std::string& name = {}, int depth = 0)
    {
        // Each tensor keeps its name and its shape, which take about as much as this many bytes of a pickle.
        constexpr std::int64_t kStepsOfTensor = 32;
        m_steps = depth > kMaxJsonDepth ? -1 : m_steps - 1 - std::ssize(name) / 8;
        if (isPastLimit() || !value.hasItems() || m_isOpen[value.number])
            return;
        if (isTorchTensor(m_pickle, value)) {
            m_steps -= kStepsOfTensor;
            return visit(name, value);
        }
        const auto below = [&](const std::string& key) {
            // In a whole nn.Module these hold the rest, and are no part of the names.
            const bool isSilent = key == "_modules" || key == "_parameters" || key == "_buffers";
            return isSilent ? name : name.empty() ? key : name + '.' + key;
        };
        m_isOpen[value.number] = true;
        const auto members = membersOf(m_pickle, value);
        for (std::size_t at = 0; at + 1 < members.size() && !isPastLimit(); at += 2)
            walk(members[at + 1], visit, below(keyText(m_pickle, members[at])), depth + 1);
        const auto items = m_pickle.items(value.kind == Kind::Call ? m_pickle.arguments(value) : value);
        for (std::size_t at = 0; at < items.size() && !isPastLimit(); ++at)
            walk(items[at], visit, below(std::to_string(at)), depth + 1);
        m_isOpen[value.number] = false;
    }

    std::size_t count(Value value)
    {
        std::size_t found = 0;
        walk(value, [&](const std::string&, Value) { ++found; });
        return found;
    }

private:
    const Pickle& m_pickle;
    std::int64_t m_steps;
    std::vector<bool> m_isOpen;
};

/// The place among `members` of the key that holds the weights; nothing if they are the weights themselves.
std::optional<std::size_t> placeOfWeights(const Pickle& pickle, std::span<const Value> members, TensorWalk& tensors)
{
    for (std::size_t at = 0; at + 1 < members.size(); at += 2) {
        if (isTorchTensor(pickle, members[at + 1]) && contains(pickle.text(members[at]).substr(0, 1024), "."))
            return std::nullopt;
    }
    std::optional<std::size_t> fullest;
    std::size_t most = 0;
    for (const std::string& key : keysOfNestedWeights()) {
        for (std::size_t at = 0; at + 1 < members.size(); at += 2) {
            if (pickle.text(members[at]) != key || isTorchTensor(pickle, members[at + 1]))
                continue;
            if (const std::size_t count = tensors.count(members[at + 1]); count > most) {
                most = count;
                fullest = at;
            }
        }
    }
    return fullest;
}

/// Null for a tensor, and for whatever lies past the limit of `steps`.
Json plainValue(const Pickle& pickle, Value value, std::int64_t& steps, int depth = 0)
{
    constexpr int kDeepest = 12;
    steps -= 1 + std::ssize(pickle.text(value)) / 16;
    if (steps < 0 || depth > kDeepest || isTorchTensor(pickle, value))
        return {};
    if (value.kind == Kind::Bool || value.kind == Kind::Integer)
        return value.kind == Kind::Bool ? Json(value.number != 0) : Json(value.number);
    if (value.kind == Kind::Real)
        return std::bit_cast<double>(value.number);
    if (value.kind == Kind::String || value.kind == Kind::Global)
        return pickle.text(value);
    Json plain = value.kind == Kind::List ? Json::array() : Json();
    for (std::size_t at = 0; value.kind == Kind::List && at < pickle.items(value).size() && steps >= 0; ++at)
        plain.push_back(plainValue(pickle, pickle.items(value)[at], steps, depth + 1));
    const auto members = membersOf(pickle, value);
    for (std::size_t at = 0; at + 1 < members.size() && steps >= 0; at += 2) {
        steps -= std::ssize(pickle.text(members[at])) / 16;
        if (Json member = plainValue(pickle, members[at + 1], steps, depth + 1); !member.is_null())
            plain[keyText(pickle, members[at])] = std::move(member);
    }
    return steps < 0 && plain.is_array() ? Json() : plain;
}

Metadata metadataOf(const Pickle& pickle, std::string_view weightsKey)
{
    // An optimiser's state must not use up what the keys after it need.
    constexpr std::int64_t kStepsOfKey = 20'000;
    std::int64_t stepsLeft = 10 * kStepsOfKey;
    Metadata metadata;
    const auto members = pickle.entries(pickle.root);
    for (std::size_t at = 0; at + 1 < members.size() && stepsLeft > 0; at += 2) {
        if (isTorchTensor(pickle, members[at + 1]))
            continue;
        const std::string key = keyText(pickle, members[at]);
        std::int64_t steps = kStepsOfKey - std::ssize(key) / 16;
        const bool isState = (!weightsKey.empty() && key == weightsKey) || contains(key, "optimizer");
        if (Json value = isState ? Json() : plainValue(pickle, members[at + 1], steps); !value.is_null())
            metadata[key] = std::move(value);
        stepsLeft -= kStepsOfKey - steps + 1;
    }
    return metadata;
}

} // namespace

std::optional<StateDict> StateDict::in(const Pickle& pickle)
{
    constexpr std::size_t kMostLevels = 4;
    StateDict found;
    TensorWalk tensors(pickle);
    Value weights = pickle.root;
    std::vector<std::string> keys;
    while (keys.size() < kMostLevels) {
        const auto members = pickle.entries(weights);
        const auto place = placeOfWeights(pickle, members, tensors);
        if (!place)
            break;
        for (std::size_t at = 0; at + 1 < members.size() && !tensors.isPastLimit(); at += 2) {
            if (at != *place && tensors.count(members[at + 1]) > 0)
                found.leftOut.push_back(keyText(pickle, members[at], 200));
        }
        keys.push_back(keyText(pickle, members[*place]));
        weights = members[*place + 1];
    }
    found.nestedUnder = join(keys, ".");
    found.metadata = metadataOf(pickle, keys.empty() ? "" : keys.front());
    tensors.walk(weights, [&](const std::string& path, Value value) {
        const std::string name = path.empty() ? "tensor" : path;
        if (auto entry = readTorchTensor(pickle, value))
            found.weights.emplace_back(std::move(*entry)).tensor.name = name;
        else
            found.unsupported.push_back(name);
    });
    return tensors.isPastLimit() ? std::nullopt : std::optional(std::move(found));
}

std::vector<std::string> codeNamedIn(const Pickle& pickle)
{
    static const Pattern harmless("(?:" + join(stringsOf(parseResource("pytorch.json").at("harmless")), "|") + ")\\z");
    std::vector<std::string> names;
    std::ranges::copy_if(pickle.globals, std::back_inserter(names),
                         [](const std::string& name) { return harmless.matches(name) != true; });
    return names;
}

} // namespace sw
