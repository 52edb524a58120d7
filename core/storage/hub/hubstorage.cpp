#include "core/storage/hub/hubstorage.h"

#include "core/base/strings.h"
#include "core/storage/fileerrors.h"
#include "core/storage/hub/hubcache.h"
#include "core/storage/hub/hubclient.h"
#include "core/storage/local/localstorage.h"

#include <mutex>
#include <set>

namespace sw {
namespace {

/// As many readers as huggingface_hub has.
constexpr StorageTraits kHubTraits{.usesNetwork = true, .isHub = true, .parallelReads = 8};

/// The files of one commit, at paths such as `/owner/name@revision/file`.
class HubStorage final : public Storage, public std::enable_shared_from_this<HubStorage> {
public:
    explicit HubStorage(const HubAddress& address) : m_client(address), m_root('/' + address.root()) {}

    Result<void> fetchListing(const Job& job)
    {
        SW_TRY_VALUE(commit, m_client.findCommit(job));
        SW_TRY_VALUE(files, m_client.listFiles(commit, job));
        m_commit = commit;
        for (FileInfo& file : files)
            m_files[m_root + '/' + file.name] = file;
        return {};
    }

    StorageTraits traits() const override { return kHubTraits; }
    std::string describe(const std::string& path) const override { return "hf:/" + path; }
    std::string nameForEngines(const std::string& path) const override { return path.substr(path.starts_with('/')); }

    Result<FileInfo> info(const std::string& path, const Job& /*job*/) override
    {
        const auto file = m_files.find(path);
        FileInfo found = file == m_files.end() ? FileInfo{.kind = isFolder(path) ? FileKind::Folder : FileKind::Missing}
                                               : file->second;
        found.name = path.substr(path.rfind('/') + 1);
        return found;
    }

    Result<std::vector<FileInfo>> list(const std::string& folder, const Job& job) override
    {
        if (!isFolder(folder))
            return fail(noSuchPath(describe(folder)));
        std::set<std::string> paths;
        for (auto file = m_files.lower_bound(folder + '/');
             file != m_files.end() && file->first.starts_with(folder + '/'); ++file)
            paths.insert(file->first.substr(0, file->first.find('/', folder.size() + 1)));
        std::vector<FileInfo> entries;
        entries.reserve(paths.size());
        for (const std::string& path : paths)
            entries.push_back(*info(path, job));
        return entries;
    }

    Result<std::string> canonical(const std::string& path, const Job& /*job*/) override
    {
        if (!m_files.contains(path) && !isFolder(path))
            return fail(noSuchPath(describe(path)));
        return path;
    }

    Result<std::unique_ptr<ReadableFile>> open(const std::string& path, const Job& /*job*/) override
    {
        const auto file = m_files.find(path);
        if (file == m_files.end())
            return fail(isFolder(path) ? notOrdinaryFile(describe(path)) : noSuchPath(describe(path)));
        return std::make_unique<File>(shared_from_this(), file->second);
    }

private:
    struct File final : ReadableFile {
        const std::shared_ptr<const HubStorage> storage;
        const FileInfo& listed;

        File(std::shared_ptr<const HubStorage> owner, const FileInfo& file) : storage(std::move(owner)), listed(file) {}

        FileStamp stamp() const override { return listed.stamp; }
        Result<void> read(std::uint64_t offset, std::span<char> buffer, const Job& job) const override
        {
            return storage->m_client.read(storage->m_commit, listed, offset, buffer, job);
        }
    };

    bool isFolder(const std::string& path) const
    {
        const auto inside = m_files.lower_bound(path + '/');
        return path == m_root ||
               (path.starts_with(m_root + '/') && inside != m_files.end() && inside->first.starts_with(path + '/'));
    }

    const HubClient m_client;
    const std::string m_root;
    std::string m_commit;
    std::map<std::string, FileInfo> m_files;
};

class HubScheme final : public Scheme {
public:
    bool claims(const std::string& path) const override
    {
        // Some download tools make a local folder named after the host.
        return HubAddress::isMeantBy(path) &&
               (contains(path, "://") || localFile(path.substr(0, path.find('/'))).kind({}) == FileKind::Missing);
    }

    StorageTraits traits() const override { return kHubTraits; }

    Result<Location> locate(const std::string& path, const Job& job) override
    {
        SW_TRY_VALUE(address, HubAddress::parse(path));
        if (HubClient::isOffline()) {
            if (auto cached = findInHubCache(address, job))
                return *cached;
            return fail(Code::HubOffline, say("%1 is not in the Hugging Face cache, and offline mode is on.", path),
                        say("Unset HF_HUB_OFFLINE and TRANSFORMERS_OFFLINE to read it from the Hub."));
        }
        const auto storage = std::make_shared<HubStorage>(address);
        SW_TRY(storage->fetchListing(job));
        const std::lock_guard lock(m_mutex);
        m_reached.insert(address.repository);
        return Location(storage, '/' + address.root() + '/' + address.path);
    }

    bool needsLogin(const std::string& path) override
    {
        const auto address = HubAddress::parse(path);
        const std::lock_guard lock(m_mutex);
        return address && !m_reached.contains(address->repository);
    }

private:
    std::mutex m_mutex;
    std::set<std::string> m_reached;
};

} // namespace

std::shared_ptr<Scheme> hubScheme()
{
    return std::make_shared<HubScheme>();
}

} // namespace sw
