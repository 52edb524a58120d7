// Drafts given blocks, for the comparisons with PyTorch.
//
//   shapewright-bench-drafting logits REQUEST   prints their logits and proposals
//   shapewright-bench-drafting time REQUEST     prints the seconds that drafting them took, the head included
//
// REQUEST is JSON with `drafter`, `recording`, `settings`, and `blocks`, each a text and an anchor.

#include "core/drafting/network/contexts.h"
#include "core/storage/local/localstorage.h"

#include <chrono>
#include <iostream>

namespace {

using namespace sw;

Result<Json> draft(bool isTimed, const Json& request)
{
    SW_TRY_VALUE(network, Network::open(localFile(stringOf(request["drafter"])),
                                        localFile(stringOf(request["recording"])), request["settings"]));
    const DraftSettings settings = network.settingsOf(request["settings"]);
    const Rotation rotation = network.rotationFor(settings);
    const auto start = std::chrono::steady_clock::now();
    std::map<std::size_t, Matrix> contexts;
    std::vector<Block> blocks;
    for (const auto& [index, anchor] : request["blocks"].get<std::vector<std::pair<std::size_t, std::size_t>>>()) {
        const RecordedText& text = network.recording().texts().at(index);
        if (!contexts.contains(index)) {
            SW_TRY_VALUE(context, Contexts(network, 0).of(text, settings, rotation));
            contexts[index] = std::move(context);
        }
        blocks.push_back({&contexts[index], anchor, static_cast<std::size_t>(text.tokens.at(anchor))});
    }
    SW_TRY_VALUE(states, network.draft(blocks, settings, rotation, settings.proposals()));
    if (isTimed) {
        network.propose(states, std::vector<std::int64_t>(states.rows()));
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }

    const Matrix logits = network.logits(states, network.weights().head);
    Json reply;
    std::int64_t token = 0;
    for (std::size_t row = 0; row < states.rows(); ++row) {
        Matrix one(1, states.columns());
        std::ranges::copy(states.row(row), one.all().begin());
        if (row % settings.proposals() == 0)
            token = static_cast<std::int64_t>(blocks[row / settings.proposals()].token);
        token = network.propose(one, {&token, 1}).front();
        reply["proposals"].push_back(token);
        reply["logits"].push_back(std::vector(logits.row(row).begin(), logits.row(row).end()));
    }
    return reply;
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 3)
        return 2;
    const auto reply = draft(argv[1] == std::string_view("time"), Json::parse(argv[2]));
    if (!reply) {
        std::cerr << reply.error().message.english() << '\n';
        return 1;
    }
    std::cout << *reply << '\n';
}
