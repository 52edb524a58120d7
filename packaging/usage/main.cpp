// Writes the manual pages and shell completions into the current folder, which holds the pages' templates.

#include "core/storage/local/localstorage.h"
#include "packaging/usage/completions.h"
#include "packaging/usage/manpage.h"

#include <iostream>

namespace sw::usage {

namespace {

constexpr std::uint64_t kMaxTemplateBytes = 1'000'000;

Result<void> writeUsage(const Program& program)
{
    const auto write = [](const std::string& name, const std::string& content) {
        return localFile(name).write(content, Replace::Yes, {});
    };
    return localFile(program.name + ".1.in")
        .readAll(kMaxTemplateBytes, {})
        .and_then([&](const std::string& page) { return write(program.name + ".1", manPage(program, page)); })
        .and_then([&] { return write(program.name + ".bash", bashCompletion(program)); })
        .and_then([&] { return write(program.name + ".zsh", zshCompletion(program)); })
        .and_then([&] { return write(program.name + ".fish", fishCompletion(program)); });
}

} // namespace

} // namespace sw::usage

int main()
{
    using namespace sw::usage;
    const auto written = writeUsage(cliProgram()).and_then([] { return writeUsage(windowProgram()); });
    if (!written)
        std::cerr << written.error().message.english() << '\n';
    return written ? 0 : 1;
}
