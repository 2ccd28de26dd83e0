#pragma once

#include "negotiator/cycle/placement/books.hpp"
#include "negotiator/cycle/state/quota_limits.hpp"
#include "negotiator/cycle/state/rounding.hpp"

namespace parley::cycle {

/// Holds submitters to their ceilings in a partition that has a weight of its own. A ceiling is in the pool's
/// weight, so the limits of a turn cannot do that.
class CeilingRule final : public SlotRule {
 public:
  CeilingRule(const Books& books, const SlotTable& table, const QuotaLimits& limits)
      : books_{books}, table_{table}, limits_{limits} {}

  [[nodiscard]] bool applies_to(const CurrentJob& job) override {
    submitter_ = job.submitter();
    ceiling_ = limits_.ceiling(submitter_);
    return ceiling_.has_value();
  }

  [[nodiscard]] bool allows(const CurrentJob& job, const Placement& placement,
                            Penalty& /*penalty*/) override {
    const double cost = books_.pool_cost(job, placement);
    double after = ceiling_->used + cost;
    for (const Victim& victim : placement.victims) {
      if (table_[victim.slot].charged == submitter_) after -= books_.pool_weight(victim.slot);
    }
    if (!clearly_less(ceiling_->max, after)) return true;
    refused_cost_ = cost;
    return false;
  }

  [[nodiscard]] Rejection last_rejection() const override {
    return limits_.refusal_by(*ceiling_, submitter_, refused_cost_);
  }

  void placed(const CurrentJob& /*job*/, const Placement& /*placement*/) override {}

 private:
  const Books& books_;
  const SlotTable& table_;
  const QuotaLimits& limits_;
  // Of the job at hand.
  SubmitterId submitter_ = match::kNobody;
  std::optional<QuotaLimits::Limit> ceiling_;
  double refused_cost_ = 0;
};

}  // namespace parley::cycle
