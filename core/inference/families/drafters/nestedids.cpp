#include "core/inference/families/drafters/nestedids.h"

#include "core/base/strings.h"
#include "core/inference/fields/fieldvalue.h"

namespace sw {

NestedIds::NestedIds(const Family& family, const Json& target)
    : m_path(stringOf(valueAt(family.nestedIds, "path"))), m_outerPath(m_path.substr(m_path.find('.') + 1)),
      m_depth(valueAt(target, "num_hidden_layers"))
{
    const std::string type = stringOf(valueAt(target, "model_type"));
    const auto isListed = [&](const char* list) { return isAmong(type, stringsOf(valueAt(family.nestedIds, list))); };
    if (!type.empty()) {
        m_numbering = isListed("shiftedFromOne")      ? Numbering::ShiftedFromOne
                      : isListed("shiftedBelowDepth") ? Numbering::ShiftedBelowDepth
                                                      : Numbering::Shifted;
    }
}

Json NestedIds::tapsOfIds(const Json& ids) const
{
    if (!ids.is_array() || ids.empty() ||
        !std::all_of(ids.begin(), ids.end(), [](const Json& id) { return id.is_number_integer(); }))
        return ids;
    const bool namesInputs = (m_numbering == Numbering::ShiftedFromOne && ids.front() != 1) ||
                             (m_numbering == Numbering::ShiftedBelowDepth && ids.back() == m_depth);
    return namesInputs ? shiftedIds(ids, -1) : ids;
}

bool NestedIds::isUndecided(const Json& config) const
{
    const Json& ids = valueAt(config, m_path);
    return !m_path.empty() && m_numbering == Numbering::Unknown && ids.is_array() && !ids.empty() && ids.front() != 1 &&
           ids == valueAt(config, m_outerPath);
}

Json NestedIds::tapsOf(const Json& config) const
{
    return isUndecided(config) ? shiftedIds(valueAt(config, m_path), -1) : tapsOfIds(valueAt(config, m_path));
}

void NestedIds::toTaps(Json& config) const
{
    if (!m_path.empty() && findPath(config, m_path))
        setPath(config, m_path, tapsOf(config));
}

void NestedIds::fromTaps(Json& config, const Json& original) const
{
    const Json taps = m_path.empty() ? Json() : valueAt(config, m_path);
    if (taps.is_null())
        return;
    if (tapsOf(original) == taps && valueAt(original, m_path) != taps)
        setPath(config, m_path, valueAt(original, m_path));
    else if (tapsOfIds(taps) != taps)
        setPath(config, m_path, shiftedIds(taps, 1));
}

bool NestedIds::canExpress(const Json& taps) const
{
    return tapsOfIds(taps) == taps || tapsOfIds(shiftedIds(taps, 1)) == taps;
}

} // namespace sw
