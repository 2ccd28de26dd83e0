#pragma once

#include <string>
#include <utility>
#include <vector>

#include "classad/diagnostic.hpp"

namespace parley::cycle {

/// A question names no job, group or submitter of the pool, or several.
class NoSingleSubject : public InputError {
 public:
  NoSingleSubject(Place place, std::string message, std::vector<std::string> meant = {},
                  bool is_in_doubt = false)
      : InputError{std::move(place), std::move(message)}, choices{std::move(meant)}, may_exist{is_in_doubt} {}

  std::vector<std::string> choices;  ///< The several, each as it can be asked about.
  bool may_exist;                    ///< None was found, but not every schedd has answered.
};

}  // namespace parley::cycle
