#pragma once

#include "core/base/json/json.h"
#include "core/base/text.h"

namespace sw {

/// Streams JSON that is too large to hold as a tree. It tracks the depth, enforces the depth limit and keeps the
/// syntax error, so that a reader only says what it wants of each key and value.
class SaxReader {
public:
    enum class Kind { Null, Unsigned, String, OtherScalar, Object, Array };

    virtual ~SaxReader() = default;

    /// False on a syntax error. What came before the error has been delivered.
    bool parse(std::string_view text);
    const std::string& syntaxError() const { return m_syntaxError; }
    /// Whether that error is our own limit on nesting.
    bool isTooDeep() const { return m_isTooDeep; }

protected:
    /// How many objects and arrays enclose the current key or value.
    int depth() const { return m_depth; }
    /// The current value, where its kind is `Unsigned` or `String`. The string may be moved from.
    std::uint64_t number() const { return m_number; }
    std::string& string() const { return *m_string; }

    virtual void onKey(std::string& key) = 0;
    virtual void onValue(Kind kind) = 0;
    /// An object or array ended; `depth()` is as it was for its `onValue`.
    virtual void onEnd() {}

private:
    struct Events;
    class FastScanner;

    int m_depth = 0;
    std::uint64_t m_number = 0;
    std::string* m_string = nullptr;
    std::string m_syntaxError;
    bool m_isTooDeep = false;
};

/// The parser's message without its prefix, and short whatever text it quotes.
std::string describeJsonError(const std::exception& error);
/// The parser's message, or `syntaxError()`, with the place of the error in words that can be translated.
Text jsonErrorText(std::string_view message);

} // namespace sw
