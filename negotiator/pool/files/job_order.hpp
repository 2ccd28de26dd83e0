#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "classad/evaluator.hpp"
#include "negotiator/cycle/model/snapshot.hpp"

namespace parley::pool {

/// Puts one submitter's jobs in a schedd's order: the highest PreJobPrio1, PreJobPrio2, JobPrio, PostJobPrio1
/// and PostJobPrio2 first, and then the oldest.
class JobOrder {
 public:
  /// To be called for each job while it is in the processor's cache. If all have the same priorities, as is
  /// usual, sort() need not look at them again.
  void note(const classad::Ad& job, classad::Evaluator& evaluator);

  /// Returns a job that is there twice, if any is.
  [[nodiscard]] std::optional<cycle::ResourceRequest> sort(std::vector<cycle::ResourceRequest>& jobs,
                                                           classad::Evaluator& evaluator) const;

  /// The job with the greater ones is first.
  using Priorities = std::array<std::int32_t, 5>;
  static constexpr std::size_t kOfJobPrio = 2;  ///< Its place among them.
  [[nodiscard]] static Priorities priorities_of(const classad::Ad& job, classad::Evaluator& evaluator);

 private:
  std::optional<Priorities> first_;
  bool differ_ = false;
};

}  // namespace parley::pool
