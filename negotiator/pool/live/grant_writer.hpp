#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

#include "negotiator/cycle/model/plan.hpp"
#include "negotiator/pool/live/advertised.hpp"
#include "negotiator/pool/live/grant_terms.hpp"

namespace parley::pool {

/// In seconds.
struct GrantSettings {
  std::optional<std::int64_t> claim_life;
  std::int64_t schedd_timeout;
  std::int64_t match_timeout;
};

/// Works out the terms of a plan's grants, as of `now`.
class GrantWriter {
 public:
  /// By this host's clock.
  struct Deadlines {
    std::int64_t starts_until;
    std::int64_t fills_until;
  };

  GrantWriter(const cycle::Plan& plan, const cycle::Snapshot& snapshot, const cycle::CycleSettings& settings,
              const GrantSettings& knobs, std::int64_t now);

  [[nodiscard]] GrantTerms terms_of(const cycle::Grant& grant);
  [[nodiscard]] Deadlines deadlines_of(const cycle::Queue& queue) const;
  [[nodiscard]] GrantTerms::Baseline baseline_of(const classad::Ad& slot);

 private:
  const cycle::Plan& plan_;
  const cycle::Snapshot& snapshot_;
  const cycle::CycleSettings& settings_;
  const GrantSettings& knobs_;
  std::int64_t now_;
  classad::Evaluator evaluator_;
  std::map<std::string_view, std::int64_t> jobs_by_schedd_;
};

}  // namespace parley::pool
