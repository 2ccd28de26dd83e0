#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "config/configuration.hpp"

namespace parley::cycle {

enum class Sharing : std::uint8_t { htcondor, dominant };
enum class Preemption : std::uint8_t { htcondor, cheapest, none };

[[nodiscard]] std::string_view keyword_of(Sharing sharing);
[[nodiscard]] std::string_view keyword_of(Preemption preemption);

struct ReservationSettings {
  const classad::Expr* requirements = nullptr;  ///< Null if no job may have one.
  std::int64_t delay = 0;
  std::int64_t timeout = 0;
  std::size_t max = 0;
};

/// The policies that HTCondor lacks, in the one form to which every version of their knobs is converted.
struct PolicyKnobs {
  std::int64_t written_version = 0;  ///< Only to be reported.
  Sharing sharing = Sharing::htcondor;
  std::vector<std::string> dominant_resources{};  ///< Empty for all.
  ReservationSettings reservations{};
  std::vector<std::string> spread_keys{};
  bool setup_requests = false;
  Preemption preemption = Preemption::htcondor;
};

/// Throws InputError. Adds to `warnings` the knobs that can have no effect.
[[nodiscard]] PolicyKnobs read_policy_knobs(const config::Configuration& configuration,
                                            classad::ExprPool& expressions,
                                            std::vector<Diagnostic>& warnings);

}  // namespace parley::cycle
