#include "core/inference/model.h"

namespace sw {

Result<Json> Model::compose(const Resolution& /*resolution*/, const Json& /*existing*/) const
{
    return fail(Code::NoConfigForKind, say("Shapewright writes no config for this checkpoint (%1).", m_identity.title),
                m_identity.advice);
}

Result<LaunchPlan> Model::launch(const Resolution& /*resolution*/, const Engine& /*engine*/,
                                 const LaunchPaths& /*paths*/) const
{
    return fail(Code::NoLaunchForKind,
                say("Shapewright has no launch command for this checkpoint (%1).", m_identity.title),
                m_identity.advice.empty() ? say("Launch commands are for drafters.") : m_identity.advice);
}

} // namespace sw
