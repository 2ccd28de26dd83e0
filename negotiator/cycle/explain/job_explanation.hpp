#pragma once

#include <string>
#include <vector>

#include "negotiator/cycle/explain/funnel.hpp"
#include "negotiator/cycle/negotiate.hpp"

namespace parley::cycle {

struct JobExplanation {
  std::string_view reason;  ///< A code.
  std::string detail;
  std::vector<FunnelStep> funnel{};
  std::vector<std::string> suggestions{};  ///< The smallest change first.
};

/// Negotiates, and tells what became of the first job of that request.
[[nodiscard]] JobExplanation tell_job(const Snapshot& pool, const CycleSettings& settings,
                                      const accounting::Ledger& ledger, std::uint32_t queue,
                                      std::uint32_t request);

/// "the job gets slot1@node7", and whom it displaces.
[[nodiscard]] std::string match_sentence(std::string_view slot, std::string_view preempts);

}  // namespace parley::cycle
