#include "core/config/engine.h"

#include "core/base/strings.h"

namespace sw {

std::string_view engineName(Engine engine)
{
    return std::array{"any", "vllm", "sglang", "llama.cpp", "transformers"}[static_cast<std::size_t>(engine)];
}

std::string_view engineTitle(Engine engine)
{
    return std::array{"", "vLLM", "SGLang", "llama.cpp", "transformers"}[static_cast<std::size_t>(engine)];
}

std::optional<Engine> parseEngine(std::string_view name)
{
    for (const Engine engine : kEngines) {
        if (engineName(engine) == lowerCase(name))
            return engine;
    }
    return std::nullopt;
}

} // namespace sw
