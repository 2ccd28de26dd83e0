#pragma once

#include "negotiator/pages/visit.hpp"

namespace parley::web {

/// The pool's figures for each resource.
[[nodiscard]] Html resource_table(const cycle::Report& report);
/// The groups that hold the resource, wait for it or have a cap on it. `resource` is its place in their
/// lists.
[[nodiscard]] Html holder_table(const Visit& visit, std::size_t resource);

}  // namespace parley::web
