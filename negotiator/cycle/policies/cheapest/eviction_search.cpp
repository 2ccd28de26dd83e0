#include "negotiator/cycle/policies/cheapest/eviction_search.hpp"

#include <algorithm>

namespace parley::cycle {
namespace {

/// Looking at so many takes about as long as finding them all in a small pool.
constexpr std::size_t kMaxProtectedHosts = 16;

EvictionCost cost_of(const Eviction& eviction, const Penalty& penalty = {}) {
  return {eviction.lost_work, eviction.placement.victims.size(), penalty, eviction.placement.candidate.score};
}

}  // namespace

std::optional<Placement> EvictionSearch::run() {
  while (!beyond_limits_) {
    const auto dearer = dearer_.begin();
    if (dearer != dearer_.end() && (queue_.empty() || dearer->first <= queue_.top().cost.lost_work)) {
      if (!could_win({dearer->first})) break;
      deal_with(dearer_.extract(dearer).mapped());
    } else if (!queue_.empty() && could_win(queue_.top().cost)) {
      take_next();
    } else {
      break;
    }
  }
  for (const auto& [bound, entry] : dearer_) queue_.push(entry);
  for (const Entry& entry : to_put_back_) queue_.push(entry);
  return best_ ? std::optional{std::move(best_->placement)} : std::nullopt;
}

void EvictionSearch::take_next() {
  Entry entry = queue_.pop();
  entry.rows &= context_.screened.open(entry.block);
  if (const match::Mask later = unprotected_.empty() ? 0 : entry.rows & ~unprotected_[entry.block]) {
    to_put_back_.push_back(entry);
    to_put_back_.back().rows = later;
    entry.rows &= ~later;
  }
  if (entry.rows == 0) return;
  if (entry.stage == HostQueue::Stage::block) return open_block(entry);
  if (is_due(entry)) deal_with(entry);
}

void EvictionSearch::open_block(const Entry& entry) {
  const LostWorkColumn& column = queue_.column;
  const match::Row leader = column.leader(entry.block, entry.rows);
  if (column.of(leader) > entry.cost.lost_work) return queue_.push_block(entry.block, entry.rows);
  match::Mask rest = entry.rows & ~match::bit_of(leader);
  if (queue_.terms->decide(entry.block, match::bit_of(leader), job_.ad()) == 0) {
    rest = queue_.terms->decide(entry.block, rest, job_.ad());
  } else if (const auto bound = bound_on(leader, context_.hosts.eligible_on(leader, column.eligibility()))) {
    queue_.push(
        {{*bound}, match::bit_of(leader), entry.block, entry.changes_seen, HostQueue::Stage::bounded});
  }
  queue_.push_block(entry.block, rest);
}

bool EvictionSearch::is_due(const Entry& entry) {
  if (!check_.protects()) return true;
  const Eligibles eligible = context_.hosts.eligible_on(entry.row(), queue_.column.eligibility());
  const Eligibles unprotected = unprotected_of(eligible);
  if (unprotected.size() == eligible.size()) return true;
  const auto bound = bound_on(entry.row(), unprotected);
  if (bound && *bound <= entry.cost.lost_work) return true;
  if (bound) {
    dearer_.emplace(*bound, entry);
  } else {
    to_put_back_.push_back(entry);
  }
  if (++protected_hosts_met_ == kMaxProtectedHosts) unprotected_ = context_.unprotected(false);
  return false;
}

void EvictionSearch::deal_with(const Entry& entry) {
  const match::Row row = entry.row();
  if (entry.stage == HostQueue::Stage::planned) {
    to_put_back_.push_back(entry);
    judge(row);
  } else if (const auto eviction = plan(row, context_.hosts.eligible_on(row, queue_.column.eligibility()))) {
    queue_.push({cost_of(*eviction), entry.rows, entry.block, entry.changes_seen, HostQueue::Stage::planned});
  }
}

void EvictionSearch::judge(match::Row row) {
  auto eviction = plan(row, unprotected_of(context_.hosts.eligible_on(row, queue_.column.eligibility())));
  if (!eviction) return;
  if (const auto penalty = check_.judge(eviction->placement)) {
    const EvictionCost cost = cost_of(*eviction, *penalty);
    if (could_win(cost)) best_ = {cost, std::move(eviction->placement)};
  } else {
    beyond_limits_ = !best_ && context_.is_beyond_limits();
  }
}

Eligibles EvictionSearch::unprotected_of(Eligibles eligible) const {
  const auto is_protected = [&](const Eligible& each) {
    return !check_.may_displace(job_.request, each.victim);
  };
  eligible.erase(std::ranges::remove_if(eligible, is_protected).begin(), eligible.end());
  return eligible;
}

std::optional<double> EvictionSearch::bound_on(match::Row row, const Eligibles& eligible) const {
  boost::container::small_vector<const Claim*, 16> claims;
  for (const Eligible& each : eligible) claims.push_back(each.claim);
  return least_lost_work({claims.data(), claims.size()}, context_.hosts[row].free, job_.request, job_.request,
                         queue_.column.room_suffices());
}

std::optional<Eviction> EvictionSearch::plan(match::Row row, Eligibles eligible) {
  const auto work = [&] { return context_.planner.plan(context_.hosts[row].slot, eligible, job_); };
  return queue_.budget.spend(context_.evaluator, work, std::optional<Eviction>{});
}

}  // namespace parley::cycle
