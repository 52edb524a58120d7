#include "core/formats/gguf/conversion.h"

#include "core/base/strings.h"

#include <algorithm>
#include <unordered_set>

namespace sw {
namespace {

/// llama.cpp's own limit, and a bound on what stacks of experts may unfold to.
constexpr std::uint64_t kMostExperts = 1024;
constexpr std::size_t kMostSourceTensors = 2'000'000;

const Json& ggufTable()
{
    static const Json table = parseResource("gguf.json");
    return table;
}

std::string architectureOf(const Checkpoint& checkpoint)
{
    const Metadata& keys = checkpoint.files.front().details.metadata;
    const auto found = keys.find("general.architecture");
    return found == keys.end() ? "" : stringOf(found->second);
}

std::string withNumber(std::string name, char mark, std::uint64_t number)
{
    const std::size_t at = name.find(mark);
    return at == std::string::npos ? name : name.replace(at, 1, std::to_string(number));
}

class Unconverter {
public:
    explicit Unconverter(const Checkpoint& checkpoint) : m_keys(ggufKeysOf(checkpoint))
    {
        m_result.architecture = architectureOf(checkpoint);
        const Json& row = ggufArchitecture(m_result.architecture);
        m_result.isUnderstood = valueAt(row, "audited") == true;
        m_result.changedValues = say(stringOf(valueAt(row, "changes")));
        m_result.forks = join(stringsOf(valueAt(row, "forks")), ", ");
        m_root = valueAt(row, "drafter") == true ? "" : "model.";
        m_names = ggufTable().at("names").at("common");
        for (const std::string& set : stringsOf(valueAt(row, "names")))
            m_names.update(ggufTable().at("names").at(set));
        if (const auto extra = size("model.nextn_predict_layers");
            extra > 0 && valueAt(row, "separatesPrediction") == true)
            m_firstPredictionLayer = size("model.block_count") - extra;
        for (m_stored = 0; m_stored < checkpoint.tensors.size(); ++m_stored)
            addSourcesOf(checkpoint.tensors[m_stored]);
    }

    Conversion result() && { return std::move(m_result); }

private:
    std::uint64_t size(const std::string& path) const { return integerOf(valueAt(m_keys, path)).value_or(0); }

    void addSourcesOf(const Tensor& stored)
    {
        std::string_view stem = stored.name;
        std::optional<std::uint64_t> layer;
        if (const std::size_t dot = stem.find('.', 4); stem.starts_with("blk.") && dot != std::string_view::npos &&
                                                       (layer = parseUnsigned(stem.substr(4, dot - 4))))
            stem.remove_prefix(dot + 1);
        // The table has a whole name where its ending does not carry over.
        const std::string whole = (layer ? "blk." : "") + std::string(stem);
        const std::size_t end = m_names.contains(whole) || !(whole.ends_with(".weight") || whole.ends_with(".bias"))
                                    ? whole.size()
                                    : whole.rfind('.');
        const auto rule = m_names.find(whole.substr(0, end));
        if (rule != m_names.end() && rule->is_null())
            m_result.added.push_back(stored.name);
        std::vector<Tensor> sources =
            rule == m_names.end() || rule->is_null() ? std::vector<Tensor>() : partsOf(stored, *rule);
        for (Tensor& source : sources)
            source.name = placed(source.name, layer) + whole.substr(end);
        if (sources.empty() ||
            std::ranges::any_of(sources, [this](const Tensor& one) { return m_taken.contains(one.name); })) {
            m_result.isUnderstood = m_result.isUnderstood && rule != m_names.end() && rule->is_null();
            sources = {stored};
        }
        for (Tensor& source : sources) {
            m_taken.insert(source.name);
            m_result.tensors.push_back(std::move(source));
            m_result.storedIn.push_back(m_stored);
        }
    }

    /// A name that starts with a slash is not below the model's root, nor in a layer.
    std::string placed(const std::string& name, std::optional<std::uint64_t> layer) const
    {
        if (name.starts_with('/'))
            return name.substr(1);
        if (!layer)
            return m_root + name;
        const bool predicts = *layer >= m_firstPredictionLayer;
        return (predicts ? "mtp." : m_root) + "layers." +
               std::to_string(predicts ? *layer - m_firstPredictionLayer : *layer) + '.' + name;
    }

    /// Under the table's names. Empty if the shape does not fit the rule.
    std::vector<Tensor> partsOf(Tensor stored, const Json& rule) const
    {
        if (rule.is_string() && !contains(stringOf(rule), "#")) {
            stored.name = stringOf(rule);
            return {std::move(stored)};
        }
        if (stored.shape.size() < 2 || stored.elements() == 0 || !byteSize(stored.dtype, stored.shape.back()))
            return {};
        const std::uint64_t rows = stored.shape.front();
        const auto part = [&](std::string name, std::uint64_t first, std::uint64_t count) {
            const std::uint64_t rowBytes = stored.bytes() / rows;
            Tensor made = stored;
            made.name = std::move(name);
            made.shape.front() = count;
            made.begin += first * rowBytes;
            made.end = made.begin + count * rowBytes;
            return made;
        };
        std::vector<Tensor> parts;
        if (rule.is_string() && rows <= kMostExperts && m_result.tensors.size() < kMostSourceTensors) {
            for (std::uint64_t expert = 0; expert < rows; ++expert) {
                Shape& shape = parts.emplace_back(part(withNumber(stringOf(rule), '#', expert), expert, 1)).shape;
                shape.erase(shape.begin());
            }
        } else if (rule.contains("kernel")) {
            Shape& shape = parts.emplace_back(part(stringOf(rule["kernel"]), 0, rows)).shape;
            shape.insert(shape.begin() + 1, 1);
        } else if (rule.contains("joins")) {
            const std::uint64_t last = size(stringOf(rule["lastRows"]));
            if (last > 0 && last < rows)
                parts = {part(stringOf(rule["joins"][0]), 0, rows - last),
                         part(stringOf(rule["joins"][1]), rows - last, last)};
        }
        return parts;
    }

    const Json m_keys;
    Json m_names;
    std::string m_root;
    std::uint64_t m_firstPredictionLayer = std::numeric_limits<std::uint64_t>::max();
    std::uint32_t m_stored = 0;
    std::unordered_set<std::string> m_taken;
    Conversion m_result;
};

} // namespace

const Json& ggufArchitecture(const std::string& name)
{
    const Json& rows = ggufTable().at("architectures");
    const auto row =
        std::find_if(rows.begin(), rows.end(), [&](const Json& one) { return isAmong(name, stringsOf(one.at("is"))); });
    return row == rows.end() ? nullJson() : *row;
}

const Json& ggufValues(const std::string& set)
{
    return ggufTable().at("values").at(set);
}

Json ggufKeysOf(const Checkpoint& checkpoint)
{
    constexpr int kMostDots = 8;
    const std::string own = architectureOf(checkpoint) + '.';
    Json keys = Json::object();
    for (const auto& [key, value] : checkpoint.files.front().details.metadata) {
        const std::string path = key.starts_with(own) ? "model." + key.substr(own.size()) : key;
        if (std::ranges::count(path, '.') <= kMostDots)
            setPath(keys, path, value);
    }
    return keys;
}

Conversion conversionOf(const Checkpoint& checkpoint)
{
    return Unconverter(checkpoint).result();
}

} // namespace sw
