#include "core/formats/gguf/ggufreader.h"

#include "core/formats/headerreading.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace sw {
namespace {

enum ValueType : std::uint32_t { U8, I8, U16, I16, U32, I32, F32, Boolean, String, Array, U64, I64, F64 };

/// The name of each type, and the least that a value of it takes.
constexpr std::array<std::pair<std::string_view, std::uint64_t>, 13> kValueTypes = {{{"u8", 1},
                                                                                     {"i8", 1},
                                                                                     {"u16", 2},
                                                                                     {"i16", 2},
                                                                                     {"u32", 4},
                                                                                     {"i32", 4},
                                                                                     {"f32", 4},
                                                                                     {"bool", 1},
                                                                                     {"string", 8},
                                                                                     {"array", 12},
                                                                                     {"u64", 8},
                                                                                     {"i64", 8},
                                                                                     {"f64", 8}}};

/// The number that was meant: 1e-06, and not 9.999999974752427e-07.
double withFewestDigits(float value)
{
    std::array<char, 32> text{};
    double widened = value;
    std::from_chars(text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr, widened);
    return widened;
}

} // namespace

bool GgufReader::hasRoomFor(std::uint64_t count)
{
    const std::uint64_t end = saturatingSum(position(), count);
    if (!m_failure && end > std::min(m_file.size(), kMaxHeaderBytes))
        m_failure = end > kMaxHeaderBytes ? pastHeaderLimit(m_name) : cutInHeader(m_file.size(), m_name);
    return !m_failure;
}

std::string_view GgufReader::bytes(std::uint64_t count)
{
    // Half as much again keeps both the round trips and the tensor data that is fetched with the header few.
    constexpr std::uint64_t kLeastFetch = 64 << 10;
    constexpr std::uint64_t kMostFetch = 2 << 20;
    if (m_failure || (count > m_buffer.size() - m_used && !hasRoomFor(count)))
        return {};
    if (count > m_buffer.size() - m_used) {
        m_start += m_used;
        m_buffer.erase(0, std::exchange(m_used, 0));
        const std::size_t held = m_buffer.size();
        m_buffer.resize(std::min(count + std::clamp(m_start / 2, kLeastFetch, kMostFetch), m_file.size() - m_start));
        if (const auto read = m_file.read(m_start + held, std::span(m_buffer).subspan(held), m_job); !read) {
            m_failure = read.error();
            return {};
        }
    }
    return std::string_view(m_buffer).substr(std::exchange(m_used, m_used + count), count);
}

std::uint64_t GgufReader::count(std::uint64_t itemBytes)
{
    const auto items = number<std::uint64_t>();
    return hasRoomFor(saturatingProduct(items, itemBytes)) ? items : 0;
}

void GgufReader::reject(const Text& cause)
{
    if (!m_failure) {
        m_failure = Finding::error(Code::BadHeader,
                                   say("The header of %1 is damaged near byte %2: %3. llama.cpp refuses it.", m_name,
                                       formatExact(position()), cause),
                                   downloadAgain());
    }
}

Json GgufReader::scalar(std::uint32_t type)
{
    switch (type) {
    case U8: return number<std::uint8_t>();
    case I8: return number<std::int8_t>();
    case U16: return number<std::uint16_t>();
    case I16: return number<std::int16_t>();
    case U32: return number<std::uint32_t>();
    case I32: return number<std::int32_t>();
    case U64: return number<std::uint64_t>();
    case I64: return number<std::int64_t>();
    case F32: return withFewestDigits(number<float>());
    case F64: return number<double>();
    case Boolean: return number<std::uint8_t>() != 0;
    case String: return string();
    default: reject(say("a value has the unknown type %1", type)); return {};
    }
}

Json GgufReader::value(std::uint64_t longest)
{
    if (const auto type = number<std::uint32_t>(); type != Array)
        return scalar(type);
    const auto type = number<std::uint32_t>();
    if (type >= kValueTypes.size() || type == Array)
        return scalar(type);
    const auto& [typeName, itemBytes] = kValueTypes[type];
    const std::uint64_t length = count(itemBytes);
    if (length <= longest) {
        Json items = Json::array();
        while (items.size() < length && !m_failure)
            items.push_back(scalar(type));
        return items;
    }
    for (std::uint64_t index = 0; index < length && !m_failure; ++index)
        type == String ? string() : bytes(itemBytes);
    return {{"length", length}, {"type", typeName}};
}

} // namespace sw
