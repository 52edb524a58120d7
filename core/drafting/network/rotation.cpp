#include "core/drafting/network/rotation.h"

#include "core/drafting/network/vectormath.h"

#include <cmath>
#include <numbers>

namespace sw {

namespace {

// The formulas are those of modeling_rope_utils.py in transformers.

constexpr double kTurn = 2 * std::numbers::pi;

class RopeScaling {
public:
    explicit RopeScaling(const Json& fields) : m_keys(valueAt(fields, "rope_scaling"))
    {
        const std::string stated = stringOf(valueAt(m_keys, "rope_type"));
        type = stated.empty() ? stringOf(valueAt(m_keys, "type")) : stated;
        const Json& length = valueAt(fields, "max_position_embeddings");
        m_trainedLength = number("original_max_position_embeddings", length.is_number() ? length.get<double>() : 1);
    }

    double frequency(double base, double pair, double headSize) const
    {
        const double plain = std::pow(base, -2 * pair / headSize);
        const double slowed = type == "yarn"     ? yarnShare(base, pair, headSize)
                              : type == "llama3" ? llamaShare(plain)
                                                 : 1;
        return std::lerp(plain, plain / number("factor", 1), std::clamp(slowed, 0.0, 1.0));
    }

    double amplitude() const
    {
        const auto gain = [&](double weight) {
            return 1 + 0.1 * weight * std::log(std::max(1.0, number("factor", 1)));
        };
        const bool hasRatio = number("mscale", 0) != 0 && number("mscale_all_dim", 0) != 0;
        const double usual = hasRatio ? gain(number("mscale", 0)) / gain(number("mscale_all_dim", 0)) : gain(1);
        return type == "yarn" ? number("attention_factor", usual) : 1;
    }

    std::string type;

private:
    double number(const char* key, double otherwise) const
    {
        return valueAt(m_keys, key).is_number() ? m_keys[key].get<double>() : otherwise;
    }

    double yarnShare(double base, double pair, double headSize) const
    {
        const auto pairWith = [&](double turns) {
            return headSize * std::log(m_trainedLength / (turns * kTurn)) / (2 * std::log(base));
        };
        const bool truncates = valueAt(m_keys, "truncate") != false;
        const double fast = pairWith(number("beta_fast", 32));
        const double slow = pairWith(number("beta_slow", 1));
        const double low = std::max(truncates ? std::floor(fast) : fast, 0.0);
        const double high = std::min(truncates ? std::ceil(slow) : slow, headSize - 1);
        return (pair - low) / std::max(high - low, 0.001);
    }

    double llamaShare(double plain) const
    {
        const double low = number("low_freq_factor", 1);
        return 1 - (m_trainedLength * plain / kTurn - low) / std::max(number("high_freq_factor", 4) - low, 0.001);
    }

    const Json& m_keys;
    double m_trainedLength = 0;
};

} // namespace

Result<void> Rotation::check(const Json& fields)
{
    const std::string type = RopeScaling(fields).type;
    if (type.empty() || type == "default" || type == "linear" || type == "yarn" || type == "llama3")
        return {};
    return fail(Code::CannotMeasure, say("Shapewright cannot run a drafter with RoPE scaling of the type %1.", type),
                say("It runs linear, yarn and llama3 scaling. Set rope_scaling to none to measure without it."));
}

Rotation::Rotation(const Json& fields, double base, std::size_t headSize, std::size_t positions)
    : m_angles(positions, headSize), m_pairsHalves(valueAt(fields, "is_neox_style") != false)
{
    const RopeScaling scaling(fields);
    const double amplitude = scaling.amplitude();
    for (std::size_t pair = 0; pair < headSize / 2; ++pair) {
        const double frequency = scaling.frequency(base, static_cast<double>(pair), static_cast<double>(headSize));
        for (std::size_t position = 0; position < positions; ++position) {
            const double angle = frequency * static_cast<double>(position);
            m_angles.row(position)[pair] = static_cast<float>(amplitude * std::cos(angle));
            m_angles.row(position)[headSize / 2 + pair] = static_cast<float>(amplitude * std::sin(angle));
        }
    }
}

void Rotation::apply(std::span<float> heads, std::size_t position) const
{
    turnPairs(heads, m_angles.row(position), m_pairsHalves);
}

} // namespace sw
