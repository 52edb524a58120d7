#include "core/inference/fields/fieldvalue.h"
#include "tests/widgets/windowfixture.h"

#include <random>

namespace sw::test {

class UndoPropertyTest : public QObject {
    Q_OBJECT

    /// All that the views show of a document, and that an export writes.
    static QString stateOf(const Document& document)
    {
        std::string state = configText(document.snapshot().source()).value_or("no config\n");
        for (const Field& field : document.resolution().fields) {
            state += field.key() + ' ' + formatValue(field.effective.value) + ' ';
            state.append(originInfo(field.effective.origin).name).append(field.effective.evidence.english()) += '\n';
        }
        for (const Finding& finding : document.resolution().findings)
            state.append(std::to_string(static_cast<int>(finding.severity))).append(finding.message.english()) += '\n';
        return QString::fromStdString(state);
    }

    static void editAtRandom(Document& document, std::mt19937& random)
    {
        const auto oneOf = [&](const auto& items) { return items[random() % items.size()]; };
        const Catalogue& catalogue = document.services()->catalogue;
        const auto change = [&](const std::function<void(Choices&)>& edit) { document.change(u"Change"_s, edit); };
        const Field field = oneOf(document.resolution().fields);
        const std::vector<std::string> texts = {"",     "1",    "16", "1,5,9",    "S,F",
                                                "true", "none", "-3", "nonsense", formatValue(field.beforeEdit.value)};
        switch (random() % 10) {
        case 0: return document.resetField(field.key());
        case 1: return random() % 2 == 0 ? document.endEditing() : document.applyAllFixes();
        case 2:
            for (const Finding& finding : Findings(document.resolution().findings)) {
                if (finding.hasFix() && random() % 2 == 0)
                    document.applyFix(finding);
            }
            return;
        case 3:
            return change([&](Choices& choices) {
                choices.target = std::make_shared<const Target>(oneOf(catalogue.targets()).target);
            });
        case 4: return change([&](Choices& choices) { choices.knownAs = oneOf(catalogue.drafters()).name; });
        case 5: return change([&](Choices& choices) { choices.engine = &engines()[random() % engines().size()]; });
        case 6: return change([&](Choices& choices) { choices.useConfig(ConfigSource::None); });
        default:
            // Several in a row merge into one step, which vanishes if it comes to nothing.
            for (auto count = random() % 3 + 1; count > 0; --count)
                document.setField(field.key(), oneOf(texts));
        }
    }

private slots:
    void anyEditsAndAsManyUndosRestoreTheStart()
    {
        const TempFolder folder;
        Json wrongConfig = tinyDrafterConfig();
        wrongConfig.update({{"hidden_size", 1}, {"block_size", 4}});
        folder.writeJson("audited/config.json", wrongConfig);
        const std::vector<std::string> paths = {
            "example:", folder.writeWeights("audited/model.safetensors", dflashTensors()),
            folder.writeWeights("eagle/model.safetensors", eagle3Tensors())};
        const auto services = std::make_shared<const Services>(Services{Catalogue::builtIn()});
        int steps = 0;
        for (unsigned seed = 0; seed < 30; ++seed) {
            std::mt19937 random(seed);
            Document document(services);
            document.open(Loaded::load({paths[seed % paths.size()]}, *services, {}).value());
            const Choices startChoices = document.choices();
            const QString start = stateOf(document);
            for (auto count = random() % 20 + 1; count > 0; --count)
                editAtRandom(document, random);
            const QString edited = stateOf(document);

            QUndoStack& stack = document.undoStack();
            steps += stack.count();
            for (int step = 0; step < stack.count(); ++step)
                stack.undo();
            QVERIFY2(document.choices() == startChoices, qPrintable(u"seed %1"_s.arg(seed)));
            QCOMPARE(stateOf(document), start);
            QVERIFY(!document.isModified());
            for (int step = 0; step < stack.count(); ++step)
                stack.redo();
            QCOMPARE(stateOf(document), edited);
        }
        QCOMPARE_GT(steps, 100);
    }
};

const Suite<UndoPropertyTest> kUndoPropertySuite;

} // namespace sw::test

#include "undopropertytest.moc"
