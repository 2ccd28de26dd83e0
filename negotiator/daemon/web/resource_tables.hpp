#pragma once

#include "negotiator/html/html.hpp"

namespace parley::cycle {
struct Report;
}

namespace parley::web {

/// A table for each resource, of the groups that hold it or wait for it; and the reservations.
[[nodiscard]] Html resource_tables(const cycle::Report& report);

}  // namespace parley::web
