#include "core/inference/families/drafters/drafterclass.h"

#include "core/base/strings.h"

namespace sw {
namespace {

const std::vector<DrafterClass>& drafterClasses()
{
    static const auto all = [] {
        std::vector<DrafterClass> parsed;
        const Json table = parseResource("drafter-classes.json");
        for (const Json& row : table.at("classes")) {
            expectKeys(row, "names role families when engines");
            for (const std::string& name : stringsOf(row.at("names"))) {
                parsed.push_back({name,
                                  enumNamed<DrafterClass::Role>(stringOf(row.at("role")), "usual alias close other"),
                                  stringsOf(row.at("families")), valueAt(row, "when"), stringsOf(row.at("engines"))});
            }
        }
        return parsed;
    }();
    return all;
}

} // namespace

bool DrafterClass::loads(const std::string& family, const Json& facts) const
{
    return isAmong(family, families) && holds(when, facts);
}

bool DrafterClass::isIn(const Engine& engine) const
{
    return !engine.isMain || isAmong(engine.name, engines);
}

const DrafterClass* findDrafterClass(const Json& architectures)
{
    const std::vector<std::string> names = stringsOf(architectures);
    const auto found = std::ranges::find(drafterClasses(), names.empty() ? "" : names.front(), &DrafterClass::name);
    return found == drafterClasses().end() ? nullptr : &*found;
}

const DrafterClass* classOfFamily(const std::string& family)
{
    const auto found =
        std::ranges::find_if(drafterClasses(), [&](const DrafterClass& one) { return isAmong(family, one.families); });
    return found == drafterClasses().end() ? nullptr : &*found;
}

Finding classCannotLoad(const std::string& file, const std::string& name, const Identity& identity)
{
    return Finding::error(Code::ConfigMismatch,
                          say("%1 names the class %2, which cannot load these tensors (%3). Engines fail, or run with "
                              "random weights.",
                              file, name, identity.title),
                          say("Use the config that came with these weights."))
        .inFile(file);
}

Findings checkClassOfUnaudited(const Identity& identity, const Context& context)
{
    const DrafterClass* named = findDrafterClass(valueAt(context.configContent(), "architectures"));
    // An alias may be a language model's class too, and the other classes may stand on tensors that we have not met.
    if (!named || named->role != DrafterClass::Role::Usual || isAmong(identity.family, named->families))
        return {};
    return {classCannotLoad(context.config()->location.name(), named->name, identity)};
}

} // namespace sw
