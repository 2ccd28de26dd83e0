#pragma once

#include <cstdint>
#include <string_view>

#include "classad/name.hpp"
#include "classad/value.hpp"

namespace parley::classad {

class Arguments;

/// What a function's result depends on besides its arguments' values and the fixed Environment.
enum class Reads : std::uint8_t {
  nothing,
  nothing_but_may_return_argument,  ///< ifThenElse, debug, userMap, userHome: a list can pass through.
  chance,                           ///< random
  usage,                            ///< ResourcesInUseByUser and its kin
  each_context,                     ///< evalInEachContext, countMatches
  source,                           ///< unparse, unresolved
  computed_names,                   ///< eval
};

struct Function {
  std::string_view name;
  std::uint32_t least_arguments;
  std::uint32_t most_arguments;
  Value (*call)(Arguments&);
  Reads reads = Reads::nothing;
};

/// Null if there is no such function.
[[nodiscard]] const Function* find_function(const Name& name);

}  // namespace parley::classad
