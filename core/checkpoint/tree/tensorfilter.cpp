#include "core/checkpoint/tree/tensorfilter.h"

#include "core/base/pattern.h"
#include "core/base/strings.h"

namespace sw {

namespace {

using TensorTest = std::function<bool(const Tensor&)>;

bool hasUpperCase(std::string_view name)
{
    // No early exit, so that the loop becomes vector code.
    unsigned found = 0;
    for (const char c : name)
        found |= static_cast<unsigned char>(c - 'A') < 26;
    return found != 0;
}

bool holdsPart(std::string_view name, const std::string& part)
{
    return contains(name, part) || (hasUpperCase(name) && contains(lowerCase(name), part));
}

bool isGlob(std::string_view word)
{
    const std::size_t open = word.find('[');
    return word.find_first_of("*?") != std::string_view::npos ||
           (open != std::string_view::npos && word.find(']', open + 2) != std::string_view::npos);
}

/// Each stretch before a star takes its first fit and keeps it, so a match costs linear time.
Result<TensorTest> globTest(const std::string& glob)
{
    std::string expression = glob.starts_with('.') ? "(?is)(?>.*?" : R"((?is)(?>(?:.*?\.)??)";
    std::string stretch;
    bool hasStar = false;
    for (std::size_t at = 0; at < glob.size(); ++at) {
        const std::size_t close = glob[at] == '[' ? glob.find(']', at + 2) : std::string::npos;
        if (glob[at] == '*') {
            expression += std::exchange(stretch, {}) + ")(?>.*?";
            hasStar = true;
        } else if (close != std::string::npos) {
            const bool isNegated = glob[at + 1] == '!' || glob[at + 1] == '^';
            const std::size_t first = at + 1 + isNegated;
            stretch += (isNegated ? "[^" : "[") + Pattern::escaped(glob.substr(first, close - first)) + ']';
            at = close;
        } else {
            stretch += glob[at] == '?' ? "." : Pattern::escaped(glob.substr(at, 1));
        }
    }
    const bool endsOpen = glob.ends_with('.') || (hasStar && stretch.empty());
    const Pattern pattern(expression + stretch + (endsOpen ? ")" : R"((?:\.|$)))"));
    if (!pattern.matches({}))
        return fail(Code::Usage, say("“%1” is not a glob.", glob),
                    say("Write a range in ascending order, as in [1-3]."));
    // A name may itself hold such characters.
    return [pattern, glob](const Tensor& tensor) {
        return pattern.matches(tensor.name).value_or(false) || holdsPart(tensor.name, glob);
    };
}

Result<TensorTest> expressionTest(std::string_view expression)
{
    const Pattern pattern("(?is).*?(?:" + std::string(expression) + ')');
    if (!Pattern(expression).matches({}) || !pattern.matches({}))
        return fail(Code::Usage, say("“%1” is not a regular expression.", expression),
                    say("Close its brackets, or put a backslash before those that are part of a name."));
    return [pattern](const Tensor& tensor) { return pattern.matches(tensor.name).value_or(false); };
}

/// "bf16" for PyTorch's "bfloat16", and "f8" for "fp8".
std::string headerSpellingOf(std::string_view dtype)
{
    for (const auto& [spelled, letters] : {std::pair<std::string_view, std::string>("bfloat", "bf"),
                                           {"float", "f"},
                                           {"fp", "f"},
                                           {"uint", "u"},
                                           {"int", "i"}}) {
        if (dtype.starts_with(spelled))
            return letters + std::string(dtype.substr(spelled.size()));
    }
    return std::string(dtype);
}

Result<TensorTest> dtypeTest(const std::string& wanted)
{
    std::vector<bool> passes(kDTypeCount);
    std::vector<std::string> names;
    names.reserve(kDTypeCount);
    for (std::size_t dtype = 0; dtype < kDTypeCount; ++dtype)
        names.emplace_back(dtypeName(static_cast<DType>(dtype)));
    for (const std::string_view word : split(wanted, ",")) {
        bool isKnown = false;
        for (std::size_t dtype = 0; dtype < kDTypeCount; ++dtype) {
            // F8 stands for F8_E4M3 and the like.
            if ((lowerCase(names[dtype]) + '_').starts_with(headerSpellingOf(word) + '_'))
                passes[dtype] = isKnown = true;
        }
        if (!isKnown)
            return fail(Code::Usage, say("“%1” is not a dtype.", word), say("The dtypes are %1.", join(names, ", ")));
    }
    return [passes](const Tensor& tensor) { return passes[static_cast<std::size_t>(tensor.dtype)]; };
}

Result<TensorTest> shapeTest(std::string wanted)
{
    // As the window shows a shape, and as Python prints one.
    for (std::size_t at = 0; (at = wanted.find("×")) != std::string::npos;)
        wanted.replace(at, std::string_view("×").size(), "x");
    std::vector<std::optional<std::uint64_t>> sizes;
    for (const std::string_view size : split(wanted == "scalar" ? std::string_view() : wanted, "x,[]()")) {
        sizes.push_back(parseUnsigned(size));
        if (!sizes.back() && size != "*")
            return fail(Code::Usage, say("“%1” is not a shape.", wanted),
                        say("Write it as in shape:4096x1024, with * for any size."));
    }
    return [sizes](const Tensor& tensor) {
        return std::ranges::equal(sizes, tensor.shape, [](const auto& size, auto own) { return !size || size == own; });
    };
}

/// A number is the shard's place, counted from 1 as in its name. Other text is part of its name.
TensorTest shardTest(const std::string& wanted, std::span<const WeightFile> files)
{
    std::vector<bool> passes(files.size());
    const auto number = parseUnsigned(wanted);
    for (std::size_t file = 0; file < files.size(); ++file) {
        // The name has the true number even where a shard is missing.
        const std::string& name = files[file].name;
        const std::size_t end = name.rfind("-of-");
        const std::size_t begin = end == std::string::npos ? end : name.find_last_not_of("0123456789", end - 1) + 1;
        const auto own = end == std::string::npos ? file + 1 : parseUnsigned(name.substr(begin, end - begin));
        passes[file] = number ? number == own : holdsPart(name, wanted);
    }
    return [passes](const Tensor& tensor) { return passes[tensor.file]; };
}

/// The words of a filter. A shape or a list of dtypes goes on after a comma and a space, as Python prints it.
std::vector<std::string> wordsOf(std::string_view text)
{
    std::vector<std::string> words;
    for (const std::string_view part : split(text, " \t")) {
        const std::string last = words.empty() ? "" : lowerCase(words.back());
        if (last.ends_with(',') && (last.starts_with("shape:") || last.starts_with("dtype:")))
            words.back() += part;
        else
            words.emplace_back(part);
    }
    return words;
}

} // namespace

Result<TensorFilter> TensorFilter::parse(std::string_view words, std::span<const WeightFile> files, RoleSet roles)
{
    TensorFilter filter;
    filter.m_roles = roles;
    for (const std::string& typed : wordsOf(words)) {
        const std::string word = lowerCase(typed);
        const std::size_t start = word.find(':') + 1;
        const std::string kind = word.substr(0, start);
        const std::string rest = word.substr(start);
        const bool isKeyed = kind == "re:" || kind == "dtype:" || kind == "shape:" || kind == "shard:";
        if (!isKeyed && isGlob(word)) {
            SW_TRY_VALUE(test, globTest(word));
            filter.m_tests.push_back(std::move(test));
        } else if (!isKeyed) {
            filter.m_parts.push_back(word);
        } else if (!rest.empty()) {
            SW_TRY_VALUE(test, kind == "re:"      ? expressionTest(typed.substr(start))
                               : kind == "dtype:" ? dtypeTest(rest)
                               : kind == "shape:" ? shapeTest(rest)
                                                  : shardTest(rest, files));
            filter.m_tests.push_back(std::move(test));
        }
    }
    return filter;
}

TensorFilter TensorFilter::ofNothing()
{
    TensorFilter filter;
    filter.m_tests.emplace_back([](const Tensor&) { return false; });
    return filter;
}

bool TensorFilter::accepts(const Tensor& tensor, Role role) const
{
    return (m_roles.none() || m_roles[static_cast<std::size_t>(role)]) &&
           std::ranges::all_of(m_parts, [&](const std::string& part) { return holdsPart(tensor.name, part); }) &&
           std::ranges::all_of(m_tests, [&](const TensorTest& passes) { return passes(tensor); });
}

std::vector<std::size_t> TensorFilter::select(std::span<const Tensor> tensors, std::span<const Role> roles) const
{
    std::vector<std::size_t> passing;
    for (std::size_t index = 0; index < tensors.size(); ++index) {
        if (accepts(tensors[index], roles[index]))
            passing.push_back(index);
    }
    return passing;
}

} // namespace sw
