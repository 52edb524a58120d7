#include "core/formats/pytorch/pickle.h"

#include "core/base/strings.h"

#include <algorithm>
#include <map>

namespace sw::pickle {
namespace {

/// A call's items are its callable, its arguments and its state, and then its entries.
constexpr std::size_t kCallParts = 3;
constexpr std::size_t kLongestGlobal = 300;

/// The opcodes of the binary protocols, under their names in Python's pickletools.
enum Opcode : std::uint8_t {
    Mark = '(',
    EmptyTuple = ')',
    Stop = '.',
    Pop = '0',
    PopMark = '1',
    Dup = '2',
    BinBytes = 'B',
    ShortBinBytes = 'C',
    BinFloat = 'G',
    Int = 'I',
    BinInt = 'J',
    BinInt1 = 'K',
    Long = 'L',
    BinInt2 = 'M',
    None = 'N',
    BinPersId = 'Q',
    Reduce = 'R',
    BinString = 'T',
    ShortBinString = 'U',
    BinUnicode = 'X',
    EmptyList = ']',
    Append = 'a',
    Build = 'b',
    Global = 'c',
    Dict = 'd',
    Appends = 'e',
    BinGet = 'h',
    Inst = 'i',
    LongBinGet = 'j',
    List = 'l',
    Obj = 'o',
    BinPut = 'q',
    LongBinPut = 'r',
    SetItem = 's',
    Tuple = 't',
    SetItems = 'u',
    EmptyDict = '}',
    Proto = 0x80,
    NewObj,
    Ext1,
    Ext2,
    Ext4,
    Tuple1,
    Tuple2,
    Tuple3,
    NewTrue,
    NewFalse,
    Long1,
    Long4,
    ShortBinUnicode,
    BinUnicode8,
    BinBytes8,
    EmptySet,
    AddItems,
    FrozenSet,
    NewObjEx,
    StackGlobal,
    Memoize,
    Frame,
    ByteArray8,
};

/// After a failure, its reads give zeros until the step ends.
class Machine {
public:
    explicit Machine(Pickle& pickle) : m_pickle(pickle) {}

    void run()
    {
        for (std::size_t steps = 0; m_pickle.outcome == Pickle::Outcome::Whole; ++steps) {
            const auto opcode = static_cast<Opcode>(number(1));
            if (opcode == Stop) {
                m_pickle.root = pop();
                return;
            }
            if (steps == kMaxSteps)
                stop(Pickle::Outcome::TooManySteps);
            else if (!pushesScalar(opcode) && !buildsContainer(opcode) && !buildsObject(opcode) && !movesValues(opcode))
                stop(Pickle::Outcome::Malformed);
        }
    }

private:
    bool pushesScalar(Opcode opcode)
    {
        switch (opcode) {
        case None: return push({});
        case NewTrue:
        case NewFalse: return push({Kind::Bool, 0, opcode == NewTrue});
        case BinInt1: return push(integer(number(1)));
        case BinInt2: return push(integer(number(2)));
        case BinInt: return push(signedInteger(4));
        case Long1: return push(signedInteger(number(1)));
        case Long4: return push(signedInteger(number(4)));
        case BinFloat: return push({Kind::Real, 0, static_cast<std::int64_t>(__builtin_bswap64(number(8)))});
        case ShortBinUnicode:
        case ShortBinString: return push(string(number(1), Kind::String));
        case BinUnicode:
        case BinString: return push(string(number(4), Kind::String));
        case BinUnicode8: return push(string(number(8), Kind::String));
        case ShortBinBytes: return push(string(number(1), Kind::Opaque));
        case BinBytes: return push(string(number(4), Kind::Opaque));
        case BinBytes8:
        case ByteArray8: return push(string(number(8), Kind::Opaque));
        case Int:
        case Long: line(); return push({Kind::Opaque});
        default: return false;
        }
    }

    bool buildsContainer(Opcode opcode)
    {
        switch (opcode) {
        case EmptyTuple:
        case EmptyList:
        case EmptySet: return push(container(Kind::List, {}));
        case EmptyDict: return push(container(Kind::Dict, {}));
        case Tuple1:
        case Tuple2:
        case Tuple3: return push(container(Kind::List, popLast(opcode - Tuple1 + 1)));
        case Tuple:
        case List:
        case FrozenSet: return push(container(Kind::List, popToMark()));
        case Dict: return push(container(Kind::Dict, popToMark()));
        case Append: return extend(Kind::List, popLast(1));
        case Appends:
        case AddItems: return extend(Kind::List, popToMark());
        case SetItem: return extend(Kind::Dict, popLast(2));
        case SetItems: return extend(Kind::Dict, popToMark());
        default: return false;
        }
    }

    bool buildsObject(Opcode opcode)
    {
        switch (opcode) {
        case Global: return push(globalOfLines());
        case StackGlobal: {
            const std::vector<Value> parts = popLast(2);
            return push(global(m_pickle.text(parts[0]), m_pickle.text(parts[1])));
        }
        // The name is in a registry of the program that loads the file.
        case Ext1:
        case Ext2:
        case Ext4: return push(global("copyreg", "extension" + std::to_string(number(1U << (opcode - Ext1)))));
        case NewObjEx: pop(); [[fallthrough]];
        case Reduce:
        case NewObj: {
            const std::vector<Value> parts = popLast(2);
            return push(container(Kind::Call, {parts[0], parts[1], {}}));
        }
        case Inst: return push(container(Kind::Call, {globalOfLines(), container(Kind::List, popToMark()), {}}));
        case Obj: popToMark(); return push({Kind::Opaque});
        case Build: {
            const Value state = pop();
            if (const Value object = top(); object.kind == Kind::Call)
                m_pickle.containers[object.number][kCallParts - 1] = state;
            return true;
        }
        case BinPersId: {
            const Value id = pop();
            return push(id.kind == Kind::List ? Value{Kind::Persistent, 0, id.number} : Value{Kind::Opaque});
        }
        default: return false;
        }
    }

    bool movesValues(Opcode opcode)
    {
        switch (opcode) {
        case Proto: number(1); return true;
        case Frame: number(8); return true;
        case Mark: m_marks.push_back(m_stack.size()); return true;
        case PopMark: popToMark(); return true;
        case Pop: pop(); return true;
        case Dup: return push(top());
        case BinPut: return remember(number(1));
        case LongBinPut: return remember(number(4));
        case Memoize: return remember(m_memo.size());
        case BinGet:
        case LongBinGet: {
            const std::uint64_t index = number(opcode == BinGet ? 1 : 4);
            return index < m_memo.size() && push(m_memo[index]);
        }
        default: return false;
        }
    }

    void stop(Pickle::Outcome outcome)
    {
        if (m_pickle.outcome == Pickle::Outcome::Whole)
            m_pickle.outcome = outcome;
    }

    std::string_view take(std::uint64_t count)
    {
        const std::string_view rest = std::string_view(m_pickle.bytes).substr(m_pickle.position);
        if (count > rest.size()) {
            stop(Pickle::Outcome::EndsEarly);
            return {};
        }
        m_pickle.position += count;
        return rest.substr(0, count);
    }

    std::uint64_t number(std::size_t size)
    {
        std::uint64_t value = 0;
        std::ranges::copy(take(size), reinterpret_cast<char*>(&value));
        return value;
    }

    std::string_view line()
    {
        const std::string_view text = take(m_pickle.bytes.find('\n', m_pickle.position) - m_pickle.position);
        take(1);
        return text;
    }

    static Value integer(std::uint64_t value) { return {Kind::Integer, 0, static_cast<std::int64_t>(value)}; }

    Value signedInteger(std::uint64_t size)
    {
        if (size > 8)
            return string(size, Kind::Opaque);
        const std::uint64_t sign = size == 0 ? 0 : std::uint64_t{1} << (8 * size - 1);
        return integer((number(size) ^ sign) - sign);
    }

    Value string(std::uint64_t size, Kind kind)
    {
        const auto start = static_cast<std::int64_t>(m_pickle.position);
        return {kind, static_cast<std::uint32_t>(take(size).size()), start};
    }

    Value globalOfLines()
    {
        const std::string_view module = line();
        return global(module, line());
    }

    Value global(std::string_view module, std::string_view name)
    {
        if (m_pickle.outcome != Pickle::Outcome::Whole)
            return {};
        std::string joined =
            std::string(module.substr(0, kLongestGlobal)).append(".").append(name.substr(0, kLongestGlobal));
        const auto [known, isNew] = m_globals.try_emplace(joined, m_pickle.globals.size());
        if (isNew)
            m_pickle.globals.push_back(std::move(joined));
        return {Kind::Global, 0, known->second};
    }

    Value container(Kind kind, std::vector<Value> items)
    {
        if (kind == Kind::Dict && items.size() % 2 != 0)
            stop(Pickle::Outcome::Malformed);
        m_pickle.containers.push_back(std::move(items));
        return {kind, 0, std::ssize(m_pickle.containers) - 1};
    }

    bool extend(Kind kind, const std::vector<Value>& items)
    {
        const Value target = top();
        if (target.kind == kind || (target.kind == Kind::Call && kind == Kind::Dict)) {
            std::vector<Value>& own = m_pickle.containers[target.number];
            own.insert(own.end(), items.begin(), items.end());
        }
        return kind == Kind::List || items.size() % 2 == 0;
    }

    /// Python numbers the entries in turn, so a higher index only serves to take memory.
    bool remember(std::uint64_t index)
    {
        if (index > m_memo.size() + 1)
            return false;
        m_memo.resize(std::max<std::size_t>(m_memo.size(), index + 1));
        m_memo[index] = top();
        return true;
    }

    bool push(Value value)
    {
        m_stack.push_back(value);
        return true;
    }

    Value top()
    {
        if (m_stack.size() > (m_marks.empty() ? 0 : m_marks.back()))
            return m_stack.back();
        stop(Pickle::Outcome::Malformed);
        return {};
    }

    Value pop()
    {
        const Value value = top();
        if (m_pickle.outcome == Pickle::Outcome::Whole)
            m_stack.pop_back();
        return value;
    }

    std::vector<Value> popLast(std::size_t count)
    {
        std::vector<Value> values(count);
        while (count > 0)
            values[--count] = pop();
        return values;
    }

    std::vector<Value> popToMark()
    {
        if (m_marks.empty()) {
            stop(Pickle::Outcome::Malformed);
            return {};
        }
        std::vector<Value> values = popLast(m_stack.size() - m_marks.back());
        m_marks.pop_back();
        return values;
    }

    Pickle& m_pickle;
    std::vector<Value> m_stack;
    std::vector<std::size_t> m_marks;
    std::vector<Value> m_memo;
    std::map<std::string, std::int64_t> m_globals;
};

} // namespace

Pickle Pickle::read(std::string bytes)
{
    Pickle pickle{.bytes = std::move(bytes)};
    Machine(pickle).run();
    return pickle;
}

std::string_view Pickle::text(Value value) const
{
    if (value.kind == Kind::Global)
        return globals[value.number];
    return value.kind == Kind::String ? std::string_view(bytes).substr(value.number, value.size) : std::string_view();
}

std::span<const Value> Pickle::items(Value value) const
{
    return value.kind == Kind::List || value.kind == Kind::Persistent ? containers[value.number]
                                                                      : std::span<const Value>();
}

std::span<const Value> Pickle::entries(Value value) const
{
    if (value.kind != Kind::Dict && value.kind != Kind::Call)
        return {};
    return std::span(containers[value.number]).subspan(value.kind == Kind::Call ? kCallParts : 0);
}

} // namespace sw::pickle
