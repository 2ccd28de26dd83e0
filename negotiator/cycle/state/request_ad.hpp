#pragma once

#include <array>

#include "negotiator/cycle/model/attributes_used.hpp"
#include "negotiator/cycle/state/quota_limits.hpp"

namespace parley::cycle {

/// A job's ad under the attributes that a negotiator adds, with the use as it was when this was made.
class RequestAd {
 public:
  RequestAd(const classad::Ad& job, SubmitterId submitter, GroupId negotiating_group,
            const UsageTracker& usage, const QuotaLimits& limits);
  RequestAd(const RequestAd&) = delete;
  RequestAd& operator=(const RequestAd&) = delete;

  /// It borrows from this object.
  [[nodiscard]] const classad::Ad& ad() const { return ad_; }

  [[nodiscard]] static const classad::Layout& added_layout(const accounting::GroupTree& tree);

 private:
  std::array<classad::Literal, kAddedToRequests.size()> literals_;
  std::array<const classad::Expr*, kAddedToRequests.size()> definitions_{};
  classad::Ad ad_;
};

/// The group in whose turn the submitter's jobs have their last chance.
[[nodiscard]] inline GroupId last_negotiating_group(const UsageTracker& usage, SubmitterId submitter) {
  const GroupId group = usage[submitter].group;
  return usage.tree()[group].autoregroup ? accounting::kRoot : group;
}

}  // namespace parley::cycle
