#include "negotiator/cycle/fair_share/rounds.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "accounting/groups/allocation.hpp"
#include "accounting/groups/group_order.hpp"
#include "negotiator/cycle/fair_share/pie_spin.hpp"
#include "negotiator/cycle/state/quota_limits.hpp"

namespace parley::cycle {
namespace {

using accounting::kRoot;

class Rounds final : public FairShare {
 public:
  explicit Rounds(CycleState& cycle)
      : cycle_{cycle},
        settings_{cycle.settings},
        tree_{settings_.groups},
        quotas_{cycle.quotas},
        demand_(tree_.size()),
        rosters_(tree_.size()),
        limits_(tree_.size()) {
    for (IdleQueue& backlog : cycle.backlogs) {
      const GroupId group = cycle.standings[backlog.submitter].group;
      const Queue& queue = *backlog.queue;
      demand_[group] += settings_.weighted_demand ? queue.idle_weight + queue.running_weight
                                                  : static_cast<double>(queue.idle_jobs + queue.running_jobs);
      rosters_[group].push_back(&backlog);
      if (group != kRoot && tree_[group].autoregroup) rosters_[kRoot].push_back(&backlog);
    }
    for (const accounting::Group& group : tree_.groups()) {
      const auto account = cycle.ledger.groups.find(group.name);
      last_dealt_.push_back(account != cycle.ledger.groups.end() ? account->second.last_dealt : 0);
    }
  }

  accounting::GroupOrder begin_round(std::int64_t round) {
    allocate();
    accounting::GroupOrder order = sort_groups();
    if (round == 1) record_first_round(order);
    return order;
  }

  void share_out() override {
    for (std::int64_t round = 1;; ++round) {
      const accounting::GroupOrder order = begin_round(round);
      if (!settings_.has_groups()) {
        divide(cycle_, rosters_[kRoot],
               {.limit = std::numeric_limits<int>::max(), .counts_group_use = false});
        break;
      }
      serve(order.order);
      if (!cut_unusable_demand() || round >= settings_.allocation_rounds) break;
    }
    record_dealing();
  }

  [[nodiscard]] bool goes_by_request() const override { return false; }

  [[nodiscard]] Rejection limit_on(const CurrentJob& applicant, const Placement& placement) const override {
    const GroupId group = cycle_.standings[applicant.submitter()].group;
    return limit_of_turns(cycle_, applicant.backlog, limits_[group], placement.candidate.cost);
  }

 private:
  void allocate() {
    allocated_ = accounting::allocate(tree_, quotas_, demand_);
    if (!settings_.weighted_slots)
      dealt_to_ = accounting::deal_whole_slots(tree_, quotas_, demand_, last_dealt_, allocated_);
    if (tree_.any_autoregroup()) quotas_[kRoot].own = allocated_[kRoot] = cycle_.census.quota_pool;
    use_.clear();
    for (GroupId group = 0; group < tree_.size(); ++group) use_.push_back(cycle_.standings.group_use(group));
  }

  accounting::GroupOrder sort_groups() {
    std::vector<accounting::GroupStanding> standings;
    standings.reserve(tree_.size());
    for (GroupId group = 0; group < tree_.size(); ++group) {
      standings.push_back({quotas_[group].own, allocated_[group], use_[group],
                           cycle_.dominant_share(cycle_.standings.of_group(group).amounts)});
    }
    accounting::GroupOrder order = order_groups(tree_, standings, *settings_.group_sort, cycle_.evaluator);
    for (std::string& warning : order.warnings) cycle_.warn(std::move(warning));
    return order;
  }

  // Goes through the groups, raising each one's limit by the round-robin rate at a time.
  void serve(const std::vector<GroupId>& order) {
    double widest_gap = 0;
    for (GroupId group = 0; group < tree_.size(); ++group) {
      widest_gap =
          std::max(widest_gap, (tree_.any_surplus() ? allocated_[group] : quotas_[group].own) - use_[group]);
    }
    double step = 0;
    do {
      step = std::min(step + settings_.round_robin_rate, widest_gap);
      for (const GroupId group : order) serve(group, step, widest_gap);
    } while (step < widest_gap);
  }

  void serve(GroupId group, double step, double widest_gap) {
    if (rosters_[group].empty()) return;
    GroupLimit& record = limits_[group];
    if (allocated_[group] <= 0 || (!settings_.consider_preemption && use_[group] >= allocated_[group])) {
      record = {.limit = allocated_[group], .used = use_[group]};
      return;
    }
    const double limit = limit_of(group, step, widest_gap);
    divide(cycle_, rosters_[group],
           {.group = group, .limit = limit, .counts_group_use = group != kRoot || !tree_.any_autoregroup()});
    record = {.limit = limit, .used = cycle_.standings.group_use(group)};
  }

  [[nodiscard]] double limit_of(GroupId group, double step, double widest_gap) const {
    const double target = std::max(allocated_[group], quotas_[group].own);
    const double use = use_[group];
    double limit = target;
    if (target > use)
      limit = widest_gap > 0 ? std::min(target, use + ((target - use) * (step / widest_gap))) : 0;
    if (!settings_.weighted_slots) limit = std::floor(limit);
    for (GroupId above = group; settings_.strict_quotas && above != kRoot; above = tree_[above].parent) {
      if (tree_[above].accepts_surplus) continue;
      const double room = std::max(0.0, cycle_.cap_of(above) - cycle_.standings.subtree_use(above));
      if (limit - use > room) limit = use + room;
    }
    return std::floor(limit);
  }

  // Returns whether any group fell short of its allocation.
  bool cut_unusable_demand() {
    bool fell_short = false;
    for (GroupId group = 0; group < tree_.size(); ++group) {
      if (cycle_.standings.group_use(group) >= allocated_[group]) continue;
      demand_[group] = cycle_.standings.group_use(group);
      fell_short = true;
    }
    return fell_short;
  }

  void record_first_round(const accounting::GroupOrder& order) {
    auto& figures = cycle_.plan.groups;
    for (GroupId id = 0; id < tree_.size(); ++id) {
      const accounting::Group& group = tree_[id];
      figures.push_back({.name = group.name,
                         .parent = id == kRoot ? "" : tree_[group.parent].name,
                         .setting = group.setting,
                         .is_static = group.is_static,
                         .accepts_surplus = group.accepts_surplus,
                         .autoregroup = group.autoregroup,
                         .quota = quotas_[id].own,
                         .subtree_quota = quotas_[id].subtree,
                         .requested = demand_[id],
                         .allocated = allocated_[id],
                         .sort_key = order.keys[id],
                         .claimed = cycle_.standings.shown_group_use(id)});
    }
    for (std::size_t place = 0; place < order.order.size(); ++place)
      figures[order.order[place]].place = place;
  }

  void record_dealing() {
    auto& figures = cycle_.plan.groups;
    for (GroupId group = 0; group < tree_.size(); ++group) {
      figures[group].dealt_to = figures[group].requested <= 0 || (!dealt_to_.empty() && dealt_to_[group]);
    }
  }

  CycleState& cycle_;
  const CycleSettings& settings_;
  const accounting::GroupTree& tree_;
  std::vector<accounting::Quota> quotas_;
  std::vector<double> demand_;
  std::vector<Roster> rosters_;
  std::vector<GroupLimit> limits_;
  std::vector<std::int64_t> last_dealt_;
  // Of the round under way.
  std::vector<double> allocated_;
  std::vector<bool> dealt_to_;
  std::vector<double> use_;  ///< At its start.
};

}  // namespace

std::unique_ptr<FairShare> make_rounds(CycleState& cycle) {
  return std::make_unique<Rounds>(cycle);
}

void describe_first_round(CycleState& cycle) {
  Rounds{cycle}.begin_round(1);
}

}  // namespace parley::cycle
