#pragma once

#include <optional>
#include <vector>

#include "negotiator/match/dependencies.hpp"

namespace parley::match {

/// Expressions that read one attribute and nothing else, such as `split(GlobalJobId, "#")[0]`.
using Excerpts = std::vector<const Expr*>;

/// The few excerpts through which alone `roots`, as written in a slot, can read that attribute of the job.
/// Nothing if there are no such. `reach` is what the roots reach with this job. Computed names are not
/// looked at.
[[nodiscard]] std::optional<Excerpts> excerpts_of(const Name& name, const Ad& job, const Mentions& roots,
                                                  const Reach& reach, Dependencies& dependencies);

}  // namespace parley::match
