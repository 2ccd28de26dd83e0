#include "negotiator/cycle/state/request_ad.hpp"

namespace parley::cycle {
namespace {

using classad::Name;
using classad::Value;

enum Position : std::uint8_t {
  kPriority,
  kOldPriority,
  kUse,
  kNegotiatingGroup,
  kAutoregroup,
  kGroup,
  kGroupQuota,
  kGroupUse
};

constexpr Name kNames[] = {Name{"SubmitterUserPrio"},           Name{"SubmittorPrio"},
                           Name{"SubmitterUserResourcesInUse"}, Name{"SubmitterNegotiatingGroup"},
                           Name{"SubmitterAutoregroup"},        Name{"SubmitterGroup"},
                           Name{"SubmitterGroupQuota"},         Name{"SubmitterGroupResourcesInUse"}};

}  // namespace

SubmitterAttributes::SubmitterAttributes(bool has_groups)
    : layout_{&classad::Layout::make(
          arena_, std::span{kNames, has_groups ? std::size(kNames) : std::size_t{kGroup}})},
      overlay_{*layout_} {}

void SubmitterAttributes::begin(const Submitter& submitter, const Turn& turn) {
  overlay_.set(kPriority, Value::real(submitter.priority));
  overlay_.set(kOldPriority, Value::real(submitter.priority));
  overlay_.set(kNegotiatingGroup, Value::string(turn.negotiating_group));
  overlay_.set(kAutoregroup, Value::boolean(turn.autoregroup));
  if (layout_->names().size() == kGroup) return;
  overlay_.set(kGroup, Value::string(turn.group));
  overlay_.set(kGroupQuota, Value::real(turn.group_quota));
}

classad::Ad SubmitterAttributes::over(const classad::Ad& job, double use, double group_use) {
  overlay_.set(kUse, Value::real(use));
  if (layout_->names().size() > kGroup) overlay_.set(kGroupUse, Value::real(group_use));
  return overlay_.over(job);
}

}  // namespace parley::cycle
