#pragma once

#include <functional>
#include <optional>

#include "negotiator/cycle/empty_pool/empty_pool.hpp"
#include "negotiator/cycle/state/request_ad.hpp"

namespace parley::cycle {

/// The slots that a batch's jobs would fit in the empty pool. The steps come out of the allowances; once
/// those are spent, slots are missed.
class SuitableSlots {
 public:
  SuitableSlots(EmptyPool& empty_pool, const IdleQueue& queue, const JobBatch& batch,
                StepAllowances& allowances);

  /// Visits them until `visit` returns true, and returns whether it did. The positions are those of the real
  /// pool, where a parent stands for its dynamic slots.
  bool any(const std::function<bool(SlotPosition)>& visit);

  /// A key that is equal only for jobs that the same slots suit, so that they can share what was found.
  [[nodiscard]] match::Key likeness();
  /// Whether a visit may have missed slots. What it found must then not be shared.
  [[nodiscard]] bool is_cut_short() const { return allowances_.is_spent(position_.queue); }

 private:
  EmptyPool& empty_pool_;
  CycleParts& empty_;
  StepAllowances& allowances_;
  JobPosition position_;
  // Submitters and autoclusters have other numbers there than in the real pool.
  SubmitterId submitter_;
  RequestAd job_;
  match::SlotQuery query_;
  Amounts request_;
};

}  // namespace parley::cycle
