#include "core/storage/example/examplestorage.h"

#include "core/base/resources.h"
#include "core/storage/fileerrors.h"

#include <algorithm>

namespace sw {

namespace {

const std::string kExampleFolder = "/example";
const std::string kExampleName = "dflash-q36-27b.safetensors";
const std::string kExampleFile = kExampleFolder + '/' + kExampleName;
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

    FileStamp stamp() const override { return {m_start.size() + kExampleDataBytes}; }

    Result<void> read(std::uint64_t offset, std::span<char> buffer, const Job& /*job*/) const override
    {
        if (offset + buffer.size() > m_start.size())
            return fail(noWeights());
        std::copy_n(m_start.data() + offset, buffer.size(), buffer.data());
        return {};
    }

private:
    std::string m_start;
};

class ExampleStorage final : public Storage {
public:
    StorageTraits traits() const override { return {.hasOnlyHeaders = true}; }
    std::string describe(const std::string& path) const override { return path.substr(1); }

    Result<FileInfo> info(const std::string& path, const Job& /*job*/) override
    {
        if (path == kExampleFile)
            return FileInfo{kExampleName, FileKind::File, ExampleFile().stamp()};
        return FileInfo{.kind = path == kExampleFolder ? FileKind::Folder : FileKind::Missing};
    }

    Result<std::vector<FileInfo>> list(const std::string& folder, const Job& job) override
    {
        if (folder != kExampleFolder)
            return fail(noSuchPath(describe(folder)));
        return std::vector{*info(kExampleFile, job)};
    }

    Result<std::string> canonical(const std::string& path, const Job& /*job*/) override
    {
        if (path != kExampleFile && path != kExampleFolder)
            return fail(noSuchPath(describe(path)));
        return path;
    }

    Result<std::unique_ptr<ReadableFile>> open(const std::string& path, const Job& /*job*/) override
    {
        if (path != kExampleFile)
            return fail(path == kExampleFolder ? notOrdinaryFile(describe(path)) : noSuchPath(describe(path)));
        return std::make_unique<ExampleFile>();
    }
};

struct ExampleScheme final : Scheme {
    const Location file{std::make_shared<ExampleStorage>(), kExampleFile};

    bool claims(const std::string& path) const override { return path == kExamplePath; }
    StorageTraits traits() const override { return file.traits(); }
    Result<Location> locate(const std::string& /*path*/, const Job& /*job*/) override { return file; }
};

} // namespace

std::shared_ptr<Scheme> exampleScheme()
{
    return std::make_shared<ExampleScheme>();
}

} // namespace sw
