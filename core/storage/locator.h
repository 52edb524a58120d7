#pragma once

#include "core/storage/location.h"

namespace sw {

/// How a login may reach the user, for a passphrase or about a new host key.
struct LoginPrompts {
    /// Whether it may ask on our terminal, if there is one. Otherwise it has only the user's askpass program.
    bool mayUseTerminal = true;
    /// Gets each line that is printed while a login keeps us waiting, such as a request to touch a key.
    std::function<void(const std::string& line)> onNotice;
};

/// One way to write a path, and the storage behind it.
class Scheme {
public:
    virtual ~Scheme() = default;

    virtual bool claims(const std::string& path) const = 0;
    virtual StorageTraits traits() const = 0;
    virtual Result<Location> locate(const std::string& path, const Job& job) = 0;
    virtual bool needsLogin(const std::string& /*path*/) { return false; }
};

/// Turns a path as a user types it into a location. Its copies share their connections. Safe from any thread.
class Locator {
public:
    Locator() : Locator(LoginPrompts()) {}
    explicit Locator(const LoginPrompts& prompts);
    /// With these in place of the built-in schemes. The last must claim every path.
    explicit Locator(std::vector<std::shared_ptr<Scheme>> schemes) : m_schemes(std::move(schemes)) {}

    /// This may log in, so it can take long.
    Result<Location> locate(const std::string& path, const Job& job) const { return schemeOf(path).locate(path, job); }
    /// Whether `locate` would go to a host that has never let us in. A path that is still being typed must not.
    bool needsLogin(const std::string& path) const { return schemeOf(path).needsLogin(path); }
    /// It connects to nothing.
    StorageTraits traitsOf(const std::string& path) const { return schemeOf(path).traits(); }

private:
    Scheme& schemeOf(const std::string& path) const;

    std::vector<std::shared_ptr<Scheme>> m_schemes;
};

} // namespace sw
