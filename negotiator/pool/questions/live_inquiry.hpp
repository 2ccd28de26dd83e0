#pragma once

#include <memory>

#include "config/configuration.hpp"
#include "negotiator/cedar/security/security.hpp"
#include "negotiator/cycle/answers/answerer.hpp"

namespace parley::pool {

struct KeptCycle;

/// For one cycle of a live pool. The configuration and the security settings are for calling the collector
/// and the schedds. A slow schedd delays no other question.
[[nodiscard]] std::shared_ptr<cycle::Answerer> make_live_inquiry(
    std::shared_ptr<const KeptCycle> cycle, config::Configuration configuration,
    std::shared_ptr<const cedar::Security> security);

}  // namespace parley::pool
