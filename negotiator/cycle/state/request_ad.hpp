#pragma once

#include <string_view>

#include "negotiator/cycle/state/usage_tracker.hpp"
#include "negotiator/match/overlay.hpp"

namespace parley::cycle {

/// The attributes that a negotiator adds to each request.
class SubmitterAttributes {
 public:
  explicit SubmitterAttributes(bool has_groups);

  [[nodiscard]] const classad::Layout& layout() const { return *layout_; }

  struct Turn {
    std::string_view negotiating_group;
    bool autoregroup;
    std::string_view group;
    double group_quota;
  };
  /// The texts are borrowed.
  void begin(const Submitter& submitter, const Turn& turn);
  /// The job with the attributes, and the use as it is now.
  [[nodiscard]] classad::Ad over(const classad::Ad& job, double use, double group_use);

 private:
  classad::Arena arena_;
  const classad::Layout* layout_;
  match::Overlay overlay_;
};

}  // namespace parley::cycle
