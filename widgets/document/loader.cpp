#include "widgets/document/loader.h"

#include "widgets/document/memory.h"

namespace sw {

Loader::Loader(Document& document, QObject* parent) : QObject(parent), m_document(document) {}

void Loader::open(const OpenRequest& request, const Engine* usualEngine)
{
    emit started(QString::fromStdString(request.path));
    m_runner.start(
        [request, usualEngine, services = m_document.services()](const Job& job) {
            return Loaded::load(request, *services, job, [&](Loaded& loaded) {
                if (loaded.opened.analysis->identity().isDrafter)
                    loaded.opened.context.choices.engine = usualEngine;
                recall(loaded, request, *services, job);
            });
        },
        [this](const Result<Loaded>& loaded) {
            if (!loaded) {
                emit m_document.problemMet(loaded.error());
                return;
            }
            m_document.open(*loaded);
            emit restored(*loaded);
        });
}

void Loader::reload()
{
    emit started(QString::fromStdString(m_document.path()));
    m_runner.start([path = m_document.path(),
                    services = m_document.services()](const Job& job) { return Loaded::load({path}, *services, job); },
                   [this](Result<Loaded> loaded) {
                       if (loaded)
                           m_document.reopen(std::move(*loaded));
                       else
                           emit m_document.problemMet(loaded.error());
                   });
}

void Loader::change(const QString& description, const QString& path,
                    std::function<Result<Edit>(const Opener&, const std::string&)> read)
{
    emit started(path);
    m_runner.start([read = std::move(read), name = path.toStdString(), services = m_document.services()](
                       const Job& job) { return read(Opener(services->catalogue, services->locator, job), name); },
                   [this, description](const Result<Edit>& edit) {
                       if (!edit)
                           emit m_document.problemMet(edit.error());
                       else if (m_document.isOpen())
                           m_document.change(description, *edit);
                   });
}

void Loader::loadTarget(const QString& path)
{
    change(tr("Choose the target"), path, [](const Opener& opener, const std::string& name) {
        return opener.openTarget(name).map(
            [](const auto& target) -> Edit { return [target](Choices& choices) { choices.target = target; }; });
    });
}

void Loader::loadConfig(const QString& path)
{
    emit started(path);
    m_runner.start(
        [state = m_document.snapshot(), name = path.toStdString(),
         services = m_document.services()](const Job& job) -> Result<Context> {
            Context read = state.context;
            SW_TRY(Opener(services->catalogue, services->locator, job).useConfig(name, *state.analysis, read));
            return read;
        },
        [this](const Result<Context>& read) {
            if (!read) {
                emit m_document.problemMet(read.error());
            } else if (m_document.isOpen()) {
                m_document.setInputs(read->inputs);
                m_document.change(tr("Open a config"), [&](Choices& choices) {
                    choices.useConfig(read->choices.configSource, read->choices.otherConfig);
                });
            }
        });
}

void Loader::loadDroppedConfig(const QString& path)
{
    emit started(path);
    m_runner.start([name = path.toStdString(), services = m_document.services()](
                       const Job& job) { return Opener(services->catalogue, services->locator, job).openConfig(name); },
                   [this, path](const Result<std::shared_ptr<const JsonFile>>& file) {
                       if (!m_document.isOpen())
                           return;
                       const bool isTarget = file && m_document.analysis().identity().isDrafter &&
                                             Target::isDescribedBy((*file)->content);
                       isTarget ? loadTarget(path) : loadConfig(path);
                   });
}

void Loader::loadTemplate(const QString& path)
{
    change(tr("Use a template"), path, [](const Opener& opener, const std::string& name) {
        return opener.openConfig(name).map([](const auto& file) -> Edit {
            return [file](Choices& choices) {
                choices.templateConfig = file;
                choices.knownAs.clear();
            };
        });
    });
}

} // namespace sw
