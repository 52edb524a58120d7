#include "core/files/examplefiles.h"

#include "core/base/resources.h"
#include "core/files/fileerrors.h"

#include <algorithm>

namespace sw {

namespace {

const std::string kExampleFolder = "/example";
const std::string kExampleName = "dflash-q36-27b.safetensors";
constexpr std::uint64_t kExampleDataBytes = 3'460'426'240;

class ExampleFile final : public ReadableFile {
public:
    ExampleFile()
    {
        const std::string_view header = resource("example-header.json");
        for (int byte = 0; byte < 8; ++byte)
            m_start += static_cast<char>(std::uint64_t{header.size()} >> (8 * byte));
        m_start += header;
    }

    std::uint64_t size() const override { return m_start.size() + kExampleDataBytes; }

    Result<void> read(std::uint64_t offset, std::span<char> buffer) const override
    {
        if (offset + buffer.size() > m_start.size())
            return noWeights();
        std::copy_n(m_start.data() + offset, buffer.size(), buffer.data());
        return {};
    }

private:
    std::string m_start;
};

class ExampleFileSystem final : public FileSystem {
public:
    std::string describe(const std::string& path) const override { return path.substr(1); }
    unsigned parallelReads() const override { return 1; }

    Result<FileInfo> info(const std::string& path) override
    {
        if (path == kExampleFolder + '/' + kExampleName)
            return weights();
        return FileInfo{.kind = path == kExampleFolder ? FileKind::Folder : FileKind::Missing};
    }

    Result<std::vector<FileInfo>> list(const std::string& /*folder*/) override { return std::vector{weights()}; }
    Result<std::string> canonical(const std::string& path) override { return path; }

    Result<std::unique_ptr<ReadableFile>> open(const std::string& path) override
    {
        if (!path.ends_with(kExampleName))
            return fail(noSuchPath(describe(path)));
        return std::make_unique<ExampleFile>();
    }

    Result<bool> sameContents(const std::string&, const std::string&, const Job&) override { return noWeights(); }
    Result<void> write(const std::string&, std::string_view, Replace) override { return noWeights(); }
    Result<CloneMethod> clone(const std::string&, const std::string&, const Job&) override { return noWeights(); }
    Result<void> makeFolder(const std::string&) override { return noWeights(); }
    Result<void> rename(const std::string&, const std::string&) override { return noWeights(); }
    Result<void> remove(const std::string&) override { return noWeights(); }

private:
    static FileInfo weights() { return {kExampleName, FileKind::File, ExampleFile().size()}; }
};

} // namespace

tl::unexpected<Finding> noWeights()
{
    return fail("no-weights", say("The example is only a list of tensors, with no weights."),
                say("Open a real checkpoint for this."));
}

Location exampleFile()
{
    static const auto system = std::make_shared<ExampleFileSystem>();
    return Location(system, kExampleFolder) / kExampleName;
}

bool isExample(const Location& location)
{
    return location.sharesSystemWith(exampleFile());
}

} // namespace sw
