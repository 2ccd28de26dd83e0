#include "negotiator/cycle/policies/cheapest/eviction_search.hpp"

#include <algorithm>

namespace parley::cycle {
namespace {

EvictionCost cost_of(const Eviction& eviction, const Penalty& penalty = {}) {
  return {eviction.lost_work, eviction.placement.victims.size(), penalty, eviction.placement.candidate.score};
}

}  // namespace

std::optional<Placement> EvictionSearch::run() {
  while (!beyond_limits_ && !queue_.empty() && could_win(queue_.top().cost)) take_next();
  for (const Entry& entry : to_put_back_) queue_.push(entry);
  return best_ ? std::optional{std::move(best_->placement)} : std::nullopt;
}

void EvictionSearch::take_next() {
  Entry entry = queue_.pop();
  entry.rows &= context_.screened.open(entry.block);
  if (entry.rows == 0) return;
  if (entry.stage == HostQueue::Stage::blank) {
    queue_.column.fill_if_blank(entry.block);
    return queue_.push_block(entry.block, entry.rows);
  }
  if (entry.stage == HostQueue::Stage::block) return open_block(entry);
  if (entry.stage == HostQueue::Stage::bounded) return plan_for(entry);
  to_put_back_.push_back(entry);
  judge(entry.row());
}

void EvictionSearch::open_block(const Entry& entry) {
  LostWorkColumn& column = queue_.column;
  const match::Row leader = column.leader(entry.block, entry.rows);
  if (column.of(leader) > entry.cost.lost_work) return queue_.push_block(entry.block, entry.rows);
  match::Mask rest = entry.rows & ~match::bit_of(leader);
  if (queue_.terms->decide(entry.block, match::bit_of(leader), job_.ad()) == 0) {
    rest = queue_.terms->decide(entry.block, rest, job_.ad());
  } else if (const auto bound = column.of(leader, queue_.request)) {
    queue_.push(
        {{*bound}, match::bit_of(leader), entry.block, entry.changes_seen, HostQueue::Stage::bounded});
  }
  queue_.push_block(entry.block, rest);
}

void EvictionSearch::plan_for(const Entry& entry) {
  auto eviction = plan(entry.row(), queue_.column.unprotected_on(entry.row()));
  if (!eviction) return;
  queue_.push({cost_of(*eviction), entry.rows, entry.block, entry.changes_seen, HostQueue::Stage::planned});
  last_plan_.emplace(entry.row(), *std::move(eviction));
}

void EvictionSearch::judge(match::Row row) {
  const bool is_at_hand = last_plan_ && last_plan_->first == row;
  auto eviction = is_at_hand ? std::move(std::exchange(last_plan_, {})->second)
                             : plan(row, queue_.column.unprotected_on(row));
  const auto least = eviction ? least_cost(row, *eviction) : std::nullopt;
  if (!least) return;
  if (const auto penalty = check_.judge(eviction->placement)) {
    const EvictionCost cost = std::max(*least, cost_of(*eviction, *penalty));
    if (could_win(cost)) best_ = {cost, std::move(eviction->placement)};
  } else {
    beyond_limits_ = !best_ && context_.is_beyond_limits();
  }
}

// With fewer claims to choose from, a plan can lose less by chance. Protection gives no host that edge, so
// the cost counts as no less than that of the plan without it.
std::optional<EvictionCost> EvictionSearch::least_cost(match::Row row, const Eviction& eviction) {
  Eligibles all = queue_.column.eligible_on(row);
  if (!queue_.column.protects_any(all)) return EvictionCost{};
  const auto victims =
      queue_.column.room_suffices()
          ? context_.planner.first_choice(context_.hosts[row].slot, all, job_, queue_.request.high)
          : std::nullopt;
  if (victims && !victims->empty()) {
    double lost_work = 0;
    for (const Eligible& each : *victims) lost_work += each.claim->lost_work;
    if (lost_work < eviction.lost_work || !queue_.column.protects_any(*victims)) return EvictionCost{};
  }
  const auto unhindered = plan(row, std::move(all));
  return unhindered ? std::optional{cost_of(*unhindered)} : std::nullopt;
}

std::optional<Eviction> EvictionSearch::plan(match::Row row, Eligibles eligible) {
  const auto work = [&] { return context_.planner.plan(context_.hosts[row].slot, eligible, job_); };
  return queue_.budget.spend(context_.evaluator, work, std::optional<Eviction>{});
}

}  // namespace parley::cycle
