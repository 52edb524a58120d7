#pragma once

#include "core/drafting/network/network.h"

#include <list>

namespace sw {

/// Makes the context of a recorded text for any taps, and keeps the latest work within a budget. `fc` is linear, so
/// moving one tap costs only that tap's product.
class Contexts {
public:
    /// With a budget of 0 it keeps nothing.
    Contexts(const Network& network, std::size_t budgetBytes) : m_network(network), m_budget(budgetBytes) {}

    Result<Matrix> of(const RecordedText& text, const DraftSettings& settings, const Rotation& rotation,
                      const Job& job = {});

private:
    using Key = std::vector<std::size_t>;
    using Entry = std::pair<Key, Matrix>;

    Result<Matrix> compute(const RecordedText& text, std::span<const std::size_t> taps, const Job& job);
    /// A copy of what is kept under `key`, or what `make` gives.
    Result<Matrix> remembered(const Key& key, const std::function<Result<Matrix>()>& make);

    const Network& m_network;
    std::size_t m_budget;
    std::size_t m_keptBytes = 0;
    /// The latest used first.
    std::list<Entry> m_kept;
    std::map<Key, std::list<Entry>::iterator> m_places;
};

/// Consecutive runs of `texts`, each small enough for its contexts to be held at once.
std::vector<std::span<const RecordedText* const>> inGroups(std::span<const RecordedText* const> texts);

} // namespace sw
