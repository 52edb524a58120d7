#include "core/base/json/saxreader.h"
#include "core/base/strings.h"
#include "core/inference/catalogue/target.h"
#include "core/storage/jsonfile.h"

#include <algorithm>

namespace sw {

namespace {

constexpr std::uint64_t kMaxTokenizerBytes = 256'000'000;
constexpr std::uint64_t kMaxTokenId = 4'000'000;

void nameToken(Vocabulary& vocabulary, std::uint64_t id, std::string text)
{
    if (id > kMaxTokenId)
        return;
    if (id >= vocabulary.tokens.size())
        vocabulary.tokens.resize(id + 1);
    vocabulary.tokens[id] = std::move(text);
}

/// Reads `added_tokens` and `model.vocab` of a tokenizer.json.
class TokenizerEvents final : public SaxReader {
public:
    explicit TokenizerEvents(Vocabulary& vocabulary) : m_vocabulary(vocabulary) {}

private:
    void onKey(std::string& key) override
    {
        if (depth() == 1)
            m_section = key;
        else if (depth() == 2)
            m_inVocabulary = m_section == "model" && key == "vocab";
        else
            m_key = key;
    }

    void onValue(Kind kind) override
    {
        if (m_section == "added_tokens" && depth() == 3) {
            if (m_key == "id" && kind == Kind::Unsigned)
                m_addedId = number();
            else if (m_key == "content" && kind == Kind::String)
                m_addedText = string();
        } else if (m_section == "model" && m_inVocabulary) {
            // BPE maps each text to its id; Unigram lists [text, score] in order of id.
            if (depth() == 3 && kind == Kind::Unsigned)
                name(number(), m_key);
            else if (depth() == 4 && kind == Kind::String)
                name(m_position++, string());
        }
    }

    void onEnd() override
    {
        if (m_section == "added_tokens" && depth() == 2)
            nameToken(m_vocabulary, m_addedId, m_addedText);
    }

    void name(std::uint64_t id, const std::string& text)
    {
        m_vocabulary.isComplete = true;
        nameToken(m_vocabulary, id, text);
    }

    Vocabulary& m_vocabulary;
    std::string m_section;
    std::string m_key;
    std::string m_addedText;
    std::uint64_t m_addedId = 0;
    std::uint64_t m_position = 0;
    bool m_inVocabulary = false;
};

std::optional<std::int64_t> idOfToken(const Vocabulary& vocabulary, const Json& token)
{
    const std::string text = stringOf(token.is_object() ? valueAt(token, "content") : token);
    const auto found = std::ranges::find(vocabulary.tokens, text);
    if (text.empty() || found == vocabulary.tokens.end())
        return std::nullopt;
    return found - vocabulary.tokens.begin();
}

} // namespace

Result<void> readVocabulary(const Location& folder, Vocabulary& vocabulary, const Job& job)
{
    SW_TRY_VALUE(tokenizer, orIfUnusable((folder / "tokenizer.json").readAll(kMaxTokenizerBytes, job)));
    SW_TRY_VALUE(settings, readOptionalJson(folder / "tokenizer_config.json", job));
    SW_TRY_VALUE(specialTokens, readOptionalJson(folder / "special_tokens_map.json", job));
    SW_TRY_VALUE(generation, readOptionalJson(folder / "generation_config.json", job));
    if (!TokenizerEvents(vocabulary).parse(tokenizer))
        vocabulary.isComplete = false;
    if (const Json& added = valueAt(settings, "added_tokens_decoder"); added.is_object()) {
        for (auto token = added.begin(); token != added.end(); ++token) {
            if (const auto id = parseUnsigned(token.key()))
                nameToken(vocabulary, *id, stringOf(valueAt(*token, "content")));
        }
    }
    for (const Json& named : {settings, specialTokens}) {
        if (const auto id = idOfToken(vocabulary, valueAt(named, "mask_token")))
            vocabulary.maskId = id;
        if (const auto id = idOfToken(vocabulary, valueAt(named, "eos_token"))) {
            vocabulary.endIds.insert(*id);
            vocabulary.tokenizerEndId = id;
        }
        if (const auto id = idOfToken(vocabulary, valueAt(named, "pad_token")))
            vocabulary.paddingIds.insert(*id);
    }

    collectIds(valueAt(generation, "eos_token_id"), vocabulary.generationEndIds);
    vocabulary.endIds.insert(vocabulary.generationEndIds.begin(), vocabulary.generationEndIds.end());
    return {};
}

} // namespace sw
