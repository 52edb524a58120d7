#include "core/evidence/acceptance/recording.h"

#include "core/base/strings.h"
#include "core/formats/format.h"
#include "core/storage/fileerrors.h"
#include "core/storage/jsonfile.h"

#include <numeric>

namespace sw {

namespace {

const std::string kRowSums = ".row_sums";

template <typename Number>
std::span<char> asBytes(std::span<Number> numbers)
{
    return {reinterpret_cast<char*>(numbers.data()), numbers.size_bytes()};
}

bool hasDescription(const Checkpoint& file)
{
    return file.files.size() == 1 && file.files.front().details.metadata.contains(Recording::kMetadataKey);
}

Vocabulary vocabularyIn(const Json& description, std::int64_t rows)
{
    Vocabulary vocabulary{.isComplete = true, .maskId = integerOf(valueAt(description, "tokenizer_mask"))};
    vocabulary.tokens.resize(
        std::clamp<std::int64_t>(integerOf(valueAt(description, "tokenizer_size")).value_or(rows), 0, rows));
    for (const auto& [id, text] : valueAt(description, "special_tokens").items()) {
        if (const auto row = parseUnsigned(id); row && *row < vocabulary.tokens.size())
            vocabulary.tokens[*row] = stringOf(text);
    }
    collectIds(valueAt(description, "end_tokens"), vocabulary.endIds);
    return vocabulary;
}

} // namespace

Result<std::shared_ptr<const Recording>> Recording::open(const Location& path, const Job& job)
{
    SW_TRY_VALUE(kind, path.kind(job));
    if (kind == FileKind::Missing)
        return fail(noSuchPath(path.text()));
    const auto notOne = [&](const Text& cause) {
        return fail(Finding::error(Code::BadRecording, sentences({say("%1 is not a recording.", path.text()), cause}),
                                   say("Give a file that the record command wrote."))
                        .inFile(path.name()));
    };
    if (kind == FileKind::Folder)
        return notOne(say("It is a folder."));
    auto file = openCheckpoint(path, job);
    if (!file)
        return topicOf(file.error().code) == Topic::Outage ? fail(file.error()) : notOne(file.error().message);

    const auto recording = std::make_shared<Recording>(std::move(*file));
    const Findings& findings = recording->m_file.findings;
    if (const auto fault = std::ranges::find_if(findings, isDamage); fault != findings.end())
        return fault->code == Code::Truncated || hasDescription(recording->m_file) ? recording->damaged(fault->message)
                                                                                   : notOne(fault->message);
    if (!hasDescription(recording->m_file))
        return notOne({});
    SW_TRY(recording->readDescription());
    SW_TRY(recording->readTexts(job));
    return recording;
}

bool Recording::isOne(const Location& path, const Job& job)
{
    const auto file = openCheckpoint(path, job);
    return file && hasDescription(*file);
}

std::size_t Recording::longestText() const
{
    return std::ranges::max(m_texts, {}, [](const RecordedText& text) { return text.tokens.size(); }).tokens.size();
}

tl::unexpected<Finding> Recording::damaged(const Text& cause) const
{
    return fail(Finding::error(Code::BadRecording,
                               sentences({say("The recording %1 is damaged.", m_file.source.text()), cause}),
                               say("Copy it again, or record the target again."))
                    .inFile(m_file.source.name()));
}

Result<void> Recording::readDescription()
{
    const auto parsed = parseJsonFile(stringOf(m_file.files.front().details.metadata.at(kMetadataKey)), kMetadataKey);
    if (!parsed)
        return damaged(parsed.error().message);
    m_description = parsed->content;
    const auto version = integerOf(valueAt(m_description, "version"));
    if (version > kVersion) {
        return fail(Code::BadRecording,
                    say("%1 is a recording of version %2, and this Shapewright reads version %3.", m_file.source.text(),
                        *version, kVersion),
                    say("Update Shapewright, or record the target again with this one."));
    }
    auto target =
        Target::fromConfig(valueAt(m_description, "target.config"), stringOf(valueAt(m_description, "target.name")));
    if (!target || version != kVersion)
        return damaged(say("It does not say what its target is."));
    SW_TRY(findMatrices());
    const auto rows = static_cast<std::int64_t>(embedding().shape[0]);
    if (!target->values.contains("vocab_size"))
        target->values["vocab_size"] = rows;
    if (valueAt(target->values, "num_hidden_layers") != layerCount())
        return damaged(say("It has the outputs of %1 layers, which is not the target's number.", layerCount()));
    target->pathNames = stringsOf(valueAt(m_description, "target.path_names"));
    target->vocabulary = vocabularyIn(m_description, rows);
    m_target = std::make_shared<const Target>(std::move(*target));
    return {};
}

Result<const Tensor*> Recording::matrixNamed(const std::string& name) const
{
    const Tensor* matrix = m_file.find(name);
    const Tensor* sums = m_file.find(name + kRowSums);
    if (!matrix || matrix->dtype != DType::BF16 || matrix->shape.size() != 2 || matrix->elements() == 0 ||
        matrix->shape[0] > kMaxTokens || !sums || sums->dtype != DType::I64 || sums->shape != Shape{matrix->shape[0]})
        return damaged(say("Its tensor %1 is missing or has the wrong form.", name));
    return matrix;
}

Result<void> Recording::findMatrices()
{
    SW_TRY_VALUE(embedded, matrixNamed("embedding"));
    SW_TRY_VALUE(scoring, m_file.find("head") ? matrixNamed("head") : embedded);
    m_embedding = embedded;
    m_head = scoring;
    if (head().shape != embedding().shape)
        return damaged(say("Its tensor %1 is missing or has the wrong form.", "head"));
    for (std::string name = "outputs.0"; m_outputs.empty() || m_file.find(name);
         name = "outputs." + std::to_string(m_outputs.size())) {
        SW_TRY_VALUE(layer, matrixNamed(name));
        m_outputs.push_back(layer);
        if (layer->shape != output(0).shape)
            return damaged(say("Its tensor %1 is missing or has the wrong form.", name));
    }
    return {};
}

Result<std::vector<std::int64_t>> Recording::readList(const std::string& name, const Job& job) const
{
    const Tensor* list = m_file.find(name);
    if (!list || list->dtype != DType::I64 || list->shape.size() != 1 || list->elements() == 0 ||
        list->elements() > tokenCount())
        return damaged(say("Its tensor %1 is missing or has the wrong form.", name));
    std::vector<std::int64_t> numbers(list->elements());
    SW_TRY(m_store.readBytes(*list, 0, asBytes(std::span(numbers)), job));
    return numbers;
}

Result<void> Recording::readTexts(const Job& job)
{
    SW_TRY_VALUE(tokens, readList("tokens", job));
    SW_TRY_VALUE(lengths, readList("text_lengths", job));
    SW_TRY_VALUE(prompts, readList("prompt_lengths", job));
    const auto isToken = [&](std::int64_t token) { return token >= 0 && std::cmp_less(token, embedding().shape[0]); };
    if (!std::ranges::all_of(tokens, isToken) || tokens.size() != tokenCount() ||
        valueAt(m_description, "token_sum") != std::reduce(tokens.begin(), tokens.end()))
        return damaged(say("Its tokens are not those that were recorded."));
    std::size_t row = 0;
    for (std::size_t text = 0; text < lengths.size() && lengths.size() == prompts.size(); ++text) {
        const auto length = static_cast<std::size_t>(lengths[text]);
        if (prompts[text] < 1 || prompts[text] > lengths[text] ||
            length > std::min(tokens.size() - row, kMaxTextLength))
            break;
        m_texts.push_back({row, static_cast<std::size_t>(prompts[text]), {&tokens[row], &tokens[row] + length}});
        row += length;
    }
    if (row != tokens.size())
        return damaged(say("The lengths of its texts do not fit its tokens."));
    return {};
}

Result<void> Recording::readRows(const Tensor& matrix, std::size_t first, std::span<std::uint16_t> values,
                                 const Job& job) const
{
    const std::size_t width = matrix.shape[1];
    std::vector<std::int64_t> sums(values.size() / width);
    SW_TRY(m_store.readBytes(matrix, first * width * 2, asBytes(values), job));
    SW_TRY(m_store.readBytes(*m_file.find(matrix.name + kRowSums), first * 8, asBytes(std::span(sums)), job));
    for (std::size_t row = 0; row < sums.size(); ++row) {
        const auto bits = values.subspan(row * width, width);
        if (std::accumulate(bits.begin(), bits.end(), std::int64_t{}) != sums[row])
            return damaged(say("Row %1 of %2 does not have its recorded checksum.", first + row, matrix.name));
    }
    return {};
}

} // namespace sw
