#include "core/inference/overview/census.h"
#include "core/output/configexport.h"
#include "tests/support/languagemodels.h"
#include "tests/support/packed.h"
#include "tests/support/together.h"

#include <gtest/gtest.h>

namespace sw::test {

namespace {

// The window shares one analysis and one catalogue with its workers, and any of them may be the first to need a table
// of `resources/`. The `threads` preset runs this under ThreadSanitizer.
TEST(Threads, OpenAndExportSideBySide)
{
    const TempFolder folder;
    Listing crowded = qwen3Tensors();
    for (int extra = 0; extra < 10'000; ++extra)
        crowded.push_back({"extra." + std::to_string(extra), {1}});
    folder.writeShards("crowded", crowded, 4);
    folder.writeShards("packed", packed(deepseekTensors(), "fp8_block", {"embed", "head", "mlp.gate."}), 4);
    folder.writeShards("drafter", dflashTensors(kQwen27bDrafter), 4);
    const Catalogue catalogue = Catalogue::builtIn();
    const auto textOf = [&](const Analysis& analysis) {
        return configText({analysis, {}, analysis.resolve({}, catalogue), catalogue}).value_or("") +
               std::to_string(takeCensus(analysis).roles.size());
    };

    for (const char* name : {"drafter", "packed", "crowded"}) {
        std::array<std::shared_ptr<const Analysis>, 3> opened;
        std::array<std::string, 3> texts;
        runTogether(3, [&](std::size_t index) { opened[index] = analyse(folder.at(name), {}).value(); });
        runTogether(3, [&](std::size_t index) { texts[index] = textOf(*opened.front()); });
        EXPECT_EQ(std::ranges::count(texts, textOf(*opened.back())), 3) << name;
    }
}

} // namespace

} // namespace sw::test
