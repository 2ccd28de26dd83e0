#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "config/configuration.hpp"
#include "negotiator/cedar/client.hpp"
#include "negotiator/pool/client/loop.hpp"

namespace parley::pool {

/// Asked for this knob, parleyd replies with a count and then the name and the value of each deciding knob
/// that is set. HTCondor says that it is not defined.
inline constexpr std::string_view kAllDecidingKnobs = "?deciding";

/// How a running negotiator decides.
struct RunningKnobs {
  std::string negotiator{};  ///< Its name.
  /// Nothing but its deciding knobs, over Parley's defaults. HTCondor's defaults are set where they differ.
  config::Configuration configuration{};
  std::vector<std::string> warnings{};  ///< Of what it is set to do and Parley does not.
};

/// Asks either kind of negotiator, which takes READ rights. That is one call to parleyd, and to
/// condor_negotiator one for each knob that it has. Throws cedar::Error.
[[nodiscard]] RunningKnobs fetch_running_knobs(Loop& loop, cedar::Client& client,
                                               const cedar::Call& negotiator, const std::string& name);

}  // namespace parley::pool
