#pragma once

#include "core/base/text.h"

#include <cstdint>
#include <deque>
#include <span>

namespace sw::pickle {

/// Half a million tensors take about 18 million.
constexpr std::size_t kMaxSteps = 25'000'000;

/// Tuples and sets are lists too. A `Call` stands for the object that it would have made. `Persistent` is a reference
/// to a storage, whose items describe it. `Opaque` is what we have no use for, such as bytes.
enum class Kind : std::uint8_t { None, Bool, Integer, Real, String, Global, List, Dict, Call, Persistent, Opaque };

struct Value {
    Kind kind = Kind::None;
    /// The length of a string.
    std::uint32_t size = 0;
    /// The number, or its bits; the start of a string; or the index of a global or of the items.
    std::int64_t number = 0;

    bool hasItems() const { return kind >= Kind::List && kind <= Kind::Persistent; }
};

/// A pickle as plain data. A global is only its name: nothing is imported, and nothing is called.
/// Values may share items, and may contain themselves.
struct Pickle {
    enum class Outcome { Whole, EndsEarly, Malformed, TooManySteps };

    /// It keeps what it had read when it stopped.
    static Pickle read(std::string bytes);

    /// Of a string, or of a global as `module.name`; otherwise empty.
    std::string_view text(Value value) const;
    /// Of a list or a storage; otherwise empty.
    std::span<const Value> items(Value value) const;
    /// The keys and the values in turn, of a dictionary or of an object that was filled as one; otherwise empty.
    std::span<const Value> entries(Value value) const;
    /// The parts of a `Call`; otherwise `None`.
    Value callable(Value call) const { return part(call, 0); }
    Value arguments(Value call) const { return part(call, 1); }
    Value state(Value call) const { return part(call, 2); }

    Outcome outcome = Outcome::Whole;
    /// Where it stopped.
    std::size_t position = 0;
    Value root;
    /// Each global once.
    std::vector<std::string> globals;
    std::string bytes;
    std::deque<std::vector<Value>> containers;

private:
    Value part(Value call, std::size_t index) const
    {
        return call.kind == Kind::Call ? containers[call.number][index] : Value();
    }
};

} // namespace sw::pickle
