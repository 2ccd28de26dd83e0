#include "negotiator/cycle/state/request_ad.hpp"

#include <span>

namespace parley::cycle {

RequestAd::RequestAd(const classad::Ad& job, SubmitterId submitter, GroupId negotiating_group,
                     const UsageTracker& usage, const QuotaLimits& limits)
    : ad_{added_layout(usage.tree()), definitions_.data(), &job} {
  using Added = AddedToRequest;
  using classad::Value;
  const auto set = [&](Added::Position position, Value value) {
    literals_[position].value = value;
    definitions_[position] = &literals_[position];
  };
  const accounting::GroupTree& tree = usage.tree();
  const Submitter& who = usage[submitter];
  set(Added::priority, Value::real(who.priority));
  set(Added::old_priority, Value::real(who.priority));
  set(Added::use, Value::real(who.use));
  set(Added::negotiating_group, Value::string(tree[negotiating_group].name));
  set(Added::autoregroup, Value::boolean(is_regrouping(tree, negotiating_group)));
  set(Added::group, Value::string(tree[who.group].name));
  set(Added::group_quota, Value::real(limits.own_quota(who.group)));
  set(Added::group_use, Value::real(usage.group_use(who.group)));
}

const classad::Layout& RequestAd::added_layout(const accounting::GroupTree& tree) {
  struct Layouts {
    classad::Arena arena;
    const classad::Layout& with_groups = classad::Layout::make(arena, kAddedToRequests);
    const classad::Layout& without =
        classad::Layout::make(arena, std::span{kAddedToRequests}.first(AddedToRequest::group));
  };
  static const Layouts layouts;
  return tree.size() > 1 ? layouts.with_groups : layouts.without;
}

}  // namespace parley::cycle
