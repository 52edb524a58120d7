#include "core/formats/safetensors/headerparser.h"

#include "core/base/json/saxreader.h"

#include <utf8.h>

namespace sw {

namespace {

constexpr std::size_t kUsualTensorBytes = 100;

class HeaderEvents final : public SaxReader {
public:
    explicit HeaderEvents(Header& header) : m_header(header) {}

    /// The first departure from the schema.
    Text problem;
    std::vector<std::string> ofUnknownDType;
    std::string firstUnknownDType;

private:
    enum Member { DTypeMember, ShapeMember, OffsetsMember, OtherMember };

    void onKey(std::string& text) override
    {
        const std::string_view key = text;
        if (depth() == 1) {
            m_inMetadata = key == "__metadata__";
            m_tensor = {.name = text};
        } else if (depth() == 2 && m_inMetadata) {
            m_metadataKey = key;
        } else if (depth() == 2) {
            m_member = key == "dtype"          ? DTypeMember
                       : key == "shape"        ? ShapeMember
                       : key == "data_offsets" ? OffsetsMember
                                               : OtherMember;
        } else if (depth() == 3 && m_member == DTypeMember && !m_inMetadata) {
            // The reference also reads a dtype written as {"F32": null}.
            setDType(key);
        }
    }

    void onValue(Kind kind) override
    {
        if (depth() == 0) {
            m_isObject = kind == Kind::Object;
            if (!m_isObject)
                complain(say("it is not a JSON object"));
        } else if (!m_isObject) {
            return;
        } else if (m_inMetadata) {
            onMetadata(kind);
        } else if (depth() == 1) {
            beginEntry(kind);
        } else if (depth() == 2) {
            beginMember(kind);
        } else if (depth() == 3) {
            onElement(kind);
        }
    }

    void onEnd() override
    {
        if (depth() == 1 && m_isObject && !m_inMetadata)
            endEntry();
    }

    void onMetadata(Kind kind)
    {
        if (depth() == 1 && std::exchange(m_sawMetadata, true))
            complain(say("__metadata__ appears twice"));
        else if (depth() == 1 && kind != Kind::Object && kind != Kind::Null)
            complain(say("__metadata__ is not an object"));
        else if (depth() == 2 && kind != Kind::String)
            complain(say("the metadata value %1 is not a string", m_metadataKey));
        else if (depth() == 2)
            m_header.details.metadata[m_metadataKey] = std::move(string());
    }

    void beginEntry(Kind kind)
    {
        m_isPositional = kind == Kind::Array;
        m_seen = m_position = m_dtypeCount = m_offsetCount = 0;
        m_isSound = true;
        if (kind != Kind::Object && kind != Kind::Array)
            endEntry();
    }

    void beginMember(Kind kind)
    {
        if (m_isPositional) {
            m_member = static_cast<Member>(std::min<std::size_t>(m_position++, OtherMember));
            m_isSound &= m_member != OtherMember;
        }
        if (m_member == OtherMember)
            return;
        m_isSound &= (m_seen & 1U << m_member) == 0;
        m_seen |= 1U << m_member;
        if (m_member == DTypeMember && kind == Kind::String)
            setDType(string());
        else
            m_isSound &= kind == (m_member == DTypeMember ? Kind::Object : Kind::Array);
    }

    void onElement(Kind kind)
    {
        if (m_member == OtherMember)
            return;
        m_isSound &= kind == (m_member == DTypeMember ? Kind::Null : Kind::Unsigned);
        if (m_member == ShapeMember) {
            m_tensor.shape.reserve(2);
            m_tensor.shape.push_back(number());
        } else if (m_member == OffsetsMember) {
            (m_offsetCount++ == 0 ? m_tensor.begin : m_tensor.end) = number();
        }
    }

    void setDType(std::string_view name)
    {
        ++m_dtypeCount;
        const DType dtype = parseDType(name);
        m_tensor.dtype = isSafetensorsDType(dtype) ? dtype : DType::Unknown;
        if (m_tensor.dtype == DType::Unknown && ofUnknownDType.empty())
            firstUnknownDType = name;
    }

    void endEntry()
    {
        if (!m_isSound || m_seen != 0b111 || m_dtypeCount != 1 || m_offsetCount != 2) {
            complain(say("the entry %1 needs one dtype, a shape of whole numbers and two data_offsets", m_tensor.name));
            m_header.malformed.push_back(std::move(m_tensor.name));
            return;
        }
        if (m_tensor.dtype == DType::Unknown)
            ofUnknownDType.push_back(m_tensor.name);
        m_header.tensors.push_back(std::move(m_tensor));
    }

    void complain(const Text& cause)
    {
        if (problem.empty())
            problem = cause;
    }

    Header& m_header;
    Tensor m_tensor;
    std::string m_metadataKey;
    Member m_member = OtherMember;
    std::size_t m_seen = 0;
    std::size_t m_position = 0;
    std::size_t m_dtypeCount = 0;
    std::size_t m_offsetCount = 0;
    bool m_isObject = false;
    bool m_inMetadata = false;
    bool m_sawMetadata = false;
    bool m_isPositional = false;
    bool m_isSound = false;
};

} // namespace

Text referenceSays(std::string_view name, std::string_view message)
{
    return say("Loaders stop with “%1” (%2).", message, name);
}

Header parseHeader(std::string_view json, const std::string& file)
{
    Header header;
    header.tensors.reserve(json.size() / kUsualTensorBytes);
    HeaderEvents events(header);
    header.isComplete = events.parse(json);

    // nlohmann skips a byte-order mark and stops at a NUL; the reference rejects both.
    Text cause = events.problem;
    Text reference = referenceSays("InvalidHeaderDeserialization", "invalid JSON in header");
    if (!header.isComplete && !utf8::is_valid(json.begin(), json.end())) {
        cause = say("it is not valid UTF-8");
        reference = referenceSays("InvalidHeader", "invalid UTF-8 in header");
    } else if (!header.isComplete) {
        cause = jsonErrorText(events.syntaxError());
        // That limit is ours, and loaders go deeper.
        if (events.isTooDeep())
            reference = {};
    } else if (json.starts_with("\xEF\xBB\xBF")) {
        cause = say("it starts with a byte-order mark");
    } else if (json.find('\0') != std::string_view::npos) {
        cause = say("it is padded with NUL bytes, where only spaces are allowed");
    }
    if (!cause.empty()) {
        header.findings.push_back(Finding::error(
            Code::BadHeader, sentences({say("The header of %1 is malformed: %2.", file, cause), reference}),
            say("Download the file again, or save it again with the safetensors library.")));
    }
    if (!events.ofUnknownDType.empty()) {
        header.findings.push_back(
            Finding::error(Code::UnknownDtype,
                           sentences({say("%1 uses the dtype “%2”, which safetensors 0.8 does not define, for %3.",
                                          file, events.firstUnknownDType, someOf(events.ofUnknownDType)),
                                      reference}),
                           say("Save it with a standard dtype, or load it with the tool that wrote it."))
                .onTensor(events.ofUnknownDType.front()));
    }
    return header;
}

} // namespace sw
