// What libFuzzer calls. It leaves options with two dashes to us:
//   --target=NAME   which reader to fuzz
//   --prepare=DIR   writes DIR/seeds/ and DIR/dictionary for that target, and exits

#include "tests/fuzz/targets.h"
#include "tests/fuzz/wordmutator.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace {

using namespace sw::test;

const FuzzTarget* chosenTarget = nullptr;

std::string optionValue(std::span<char*> arguments, std::string_view option)
{
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(option))
            return std::string(argument.substr(option.size()));
    }
    return {};
}

void prepareFolder(const std::filesystem::path& folder)
{
    std::filesystem::create_directories(folder / "seeds");
    std::size_t number = 0;
    for (const std::string& seed : chosenTarget->seeds())
        std::ofstream(folder / "seeds" / std::to_string(number++), std::ios::binary) << seed;
    std::ofstream dictionary(folder / "dictionary");
    for (const std::string& word : fuzzDictionary())
        dictionary << std::quoted(word) << '\n';
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv)
{
    const std::span<char*> arguments(*argv, *argc);
    const auto targets = fuzzTargets();
    const auto found = std::ranges::find(targets, optionValue(arguments, "--target="), &FuzzTarget::name);
    if (found == targets.end()) {
        std::cerr << "Give one of these:";
        for (const FuzzTarget& target : targets)
            std::cerr << " --target=" << target.name;
        std::cerr << '\n';
        std::exit(2);
    }
    chosenTarget = &*found;
    if (const std::string folder = optionValue(arguments, "--prepare="); !folder.empty()) {
        prepareFolder(folder);
        std::exit(0);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    chosenTarget->run({reinterpret_cast<const char*>(data), size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed)
{
    if (size <= kSelectorBytes || seed % 16 < 5)
        return LLVMFuzzerMutate(data, size, room);
    if (seed % 16 < 7) {
        data[seed / 16 % kSelectorBytes] = static_cast<std::uint8_t>(seed >> 16U);
        return size;
    }
    char* const file = reinterpret_cast<char*>(data) + kSelectorBytes;
    return kSelectorBytes + mutateWords({file, size - kSelectorBytes}, seed).copy(file, room - kSelectorBytes);
}
