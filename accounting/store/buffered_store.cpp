#include "accounting/store/buffered_store.hpp"

#include <cassert>
#include <cstdlib>
#include <ctime>
#include <ranges>
#include <utility>

#include "accounting/ledger/apply_cycle.hpp"

namespace parley::accounting {
namespace {

constexpr std::size_t kMaxHeldCycles = 128;
constexpr std::size_t kMaxHeldHistoryBytes = std::size_t{64} << 20;
/// A smaller difference, in seconds, may be only the delay between two readings of a clock.
constexpr std::int64_t kMinClockStep = 30;

std::size_t histories_lost_with(const CycleRecord& cycle) {
  return cycle.histories_lost_before + (cycle.history ? 1 : 0);
}

/// Gives up a cycle's history. The cycle after it says so in the record.
void lose_history(CycleRecord& cycle, CycleRecord& next) {
  next.histories_lost_before += histories_lost_with(cycle);
  cycle.histories_lost_before = 0;
  cycle.history.reset();
}

}  // namespace

std::int64_t BufferedStore::time_of_boot() {
  timespec time{};
  clock_gettime(CLOCK_BOOTTIME, &time);
  return std::time(nullptr) - time.tv_sec;
}

Ledger BufferedStore::begin_cycle(std::int64_t now, const GroupTree& tree, const PriorityRules& rules) {
  offset_ = clock_offset_();
  const std::int64_t drift = offset_ - last_offset_.value_or(offset_);
  clock_step_ = std::abs(drift) >= kMinClockStep ? drift : 0;

  Ledger ledger = store_.ledger();
  for (const auto& [cycle, clock_step] : held_) {
    follow_clock(ledger, clock_step);
    apply_cycle(ledger, cycle, tree, rules);
  }
  follow_clock(ledger, clock_step_);
  age(ledger, now, rules);
  is_charged_ahead_ = ledger.updated - now >= kMinClockStep;
  return ledger;
}

void BufferedStore::end_cycle(CycleRecord cycle, const GroupTree& tree, const PriorityRules& rules) {
  last_offset_ = offset_;
  held_.push_back({std::move(cycle), clock_step_});
  tree_ = tree;
  rules_ = rules;
  if (catch_up() > kMaxHeldCycles) drop_shortest();
  drop_oldest_histories();
}

std::size_t BufferedStore::catch_up() {
  try {
    for (; !held_.empty(); held_.pop_front()) {
      const auto& [cycle, clock_step] = held_.front();
      store_.commit(cycle, tree_, rules_, clock_step);
    }
    last_error_.reset();
  } catch (const StoreError& error) {
    last_error_ = error;
    if (!error.transient() && held_.size() > 1) skip_to_newest();
  }
  return held_.size();
}

// The fault may lie in the oldest cycle itself, which would then block all others for ever. If the newest can
// be stored, those before it are dropped, and their time is charged to the use that was last stored.
void BufferedStore::skip_to_newest() try {
  std::int64_t clock_step = 0;
  for (const HeldCycle& held : held_) clock_step += held.clock_step;
  CycleRecord newest = held_.back().cycle;
  for (const HeldCycle& held : held_ | std::views::take(held_.size() - 1))
    newest.histories_lost_before += histories_lost_with(held.cycle);
  store_.commit(newest, tree_, rules_, clock_step);
  refused_cycles_ += held_.size() - 1;
  held_.clear();
  last_error_.reset();
} catch (const StoreError& error) {
  last_error_ = error;
}

// The time of a dropped cycle is charged to the use that the cycle before it saw. To keep that error small,
// this drops the cycle whose neighbours are closest in time. The first and the last cycle always stay.
void BufferedStore::drop_shortest() {
  assert(held_.size() >= 3);
  const auto gap_without = [](const auto& cycle) {
    return cycle[1].cycle.now - cycle[1].clock_step - cycle[-1].cycle.now - cycle->clock_step;
  };
  auto shortest = held_.begin() + 1;
  for (auto each = shortest; each + 1 != held_.end(); ++each) {
    if (gap_without(each) < gap_without(shortest)) shortest = each;
  }
  shortest[1].clock_step += shortest->clock_step;
  lose_history(shortest->cycle, shortest[1].cycle);
  held_.erase(shortest);
}

// The newest cycle keeps its history, whatever its size.
void BufferedStore::drop_oldest_histories() {
  const auto bytes_of = [](const HeldCycle& held) {
    return held.cycle.history ? held.cycle.history->bytes() : 0;
  };
  std::size_t bytes = 0;
  for (const HeldCycle& held : held_) bytes += bytes_of(held);
  for (std::size_t i = 0; bytes > kMaxHeldHistoryBytes && i + 1 < held_.size(); ++i) {
    bytes -= bytes_of(held_[i]);
    lose_history(held_[i].cycle, held_[i + 1].cycle);
  }
}

}  // namespace parley::accounting
