#pragma once

#include <memory>

#include "negotiator/pool/live/late_schedds.hpp"
#include "negotiator/pool/live/schedd_link.hpp"

namespace parley::pool {

/// Asks the link's schedd for one submitter's requests as a cycle does, and drops them. A mere connection
/// would prove nothing, since the kernel accepts those for a stopped process. It borrows nothing.
[[nodiscard]] LateSchedds::Probe probe_for(const ScheddLink& link,
                                           std::shared_ptr<const cedar::Security> security);

}  // namespace parley::pool
