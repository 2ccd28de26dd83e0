#pragma once

#include "negotiator/pages/selection.hpp"
#include "negotiator/pages/visit.hpp"

namespace parley::web {

/// Those that hold or want something first, the largest at the top. With `is_paged` it has all that have an
/// account.
[[nodiscard]] Html submitter_table(const Visit& visit, const Selection& selection, bool is_paged);

}  // namespace parley::web
