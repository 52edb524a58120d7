#include "core/model/model.h"

namespace sw {

Resolution Model::resolve(const Choices& /*choices*/, const Catalogue& /*catalogue*/) const
{
    return {};
}

Result<Json> Model::compose(const Resolution& /*resolution*/, const Json& /*existing*/) const
{
    return fail("no-config-for-kind", say("Shapewright writes no config for this checkpoint (%1).", m_identity.title),
                m_identity.advice);
}

Result<LaunchPlan> Model::launch(const Resolution& /*resolution*/, Engine /*engine*/,
                                 const LaunchPaths& /*paths*/) const
{
    return fail("no-launch-for-kind",
                say("Shapewright has no launch command for this checkpoint (%1).", m_identity.title),
                m_identity.advice.empty() ? say("Launch commands are for drafters.") : m_identity.advice);
}

Text Model::explain(const std::string& /*tensor*/, const Resolution& /*resolution*/) const
{
    return {};
}

} // namespace sw
