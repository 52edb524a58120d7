#include "tests/support/languagemodels.h"

namespace sw::test {

namespace {

CliResult runInFolder(std::vector<std::string> words, const Listing& tensors, const Json& config,
                      const std::vector<std::string>& options)
{
    const TempFolder folder;
    folder.writeWeights("model.safetensors", tensors);
    if (!config.is_null())
        folder.writeJson("config.json", config);
    words.push_back(folder.path());
    words.insert(words.end(), options.begin(), options.end());
    return runCli(words);
}

} // namespace

CliResult runOn(const std::string& command, const Listing& tensors, const Json& config,
                const std::vector<std::string>& options)
{
    return runInFolder({command, "--json"}, tensors, config, options);
}

Json exportedFor(const Listing& tensors, const Json& config, const std::vector<std::string>& options)
{
    return runInFolder({"export"}, tensors, config, options).json();
}

} // namespace sw::test
