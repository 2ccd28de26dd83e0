#include "accounting/store/buffered_store.hpp"

#include <cassert>
#include <cstdlib>
#include <ctime>
#include <utility>

#include "accounting/ledger/apply_cycle.hpp"

namespace parley::accounting {
namespace {

constexpr std::size_t kMaxHeldCycles = 128;
/// A smaller difference, in seconds, may be only the delay between reading one clock and the other.
constexpr std::int64_t kMinClockStep = 30;

}  // namespace

std::int64_t BufferedStore::since_boot() {
  timespec time{};
  clock_gettime(CLOCK_BOOTTIME, &time);
  return time.tv_sec;
}

Ledger BufferedStore::begin_cycle(std::int64_t now, const GroupTree& tree, const PriorityRules& rules) {
  offset_ = now - uptime_();
  const std::int64_t drift = offset_ - last_offset_.value_or(offset_);
  clock_step_ = std::abs(drift) >= kMinClockStep ? drift : 0;

  Ledger ledger = store_.ledger();
  drop_superseded(ledger.updated);
  for (const auto& [cycle, clock_step] : held_) {
    follow_clock(ledger, clock_step);
    apply_cycle(ledger, cycle, tree, rules);
  }
  follow_clock(ledger, clock_step_);
  age(ledger, now, rules);
  return ledger;
}

void BufferedStore::end_cycle(CycleRecord cycle, const GroupTree& tree, const PriorityRules& rules) {
  last_offset_ = offset_;
  held_.push_back({std::move(cycle), clock_step_});
  tree_ = tree;
  rules_ = rules;
  if (store_held() > kMaxHeldCycles) drop_shortest();
}

std::size_t BufferedStore::catch_up() try {
  if (!held_.empty()) drop_superseded(store_.ledger().updated);
  return store_held();
} catch (const StoreError& error) {
  last_error_ = error;
  return held_.size();
}

std::size_t BufferedStore::store_held() {
  try {
    for (; !held_.empty(); held_.pop_front()) {
      const auto& [cycle, clock_step] = held_.front();
      store_.commit(cycle, tree_, rules_, clock_step);
      stored_until_ = cycle.now;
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
  const CycleRecord& newest = held_.back().cycle;
  store_.commit(newest, tree_, rules_, clock_step);
  stored_until_ = newest.now;
  refused_cycles_ += held_.size() - 1;
  held_.clear();
  last_error_.reset();
} catch (const StoreError& error) {
  last_error_ = error;
}

// If another writer, such as `parley cycle --db`, has stored a cycle meanwhile, it has charged all the time
// up to that cycle. Held cycles from before it are dropped, or their time would be charged twice.
void BufferedStore::drop_superseded(std::int64_t stored_until) {
  if (std::exchange(stored_until_, stored_until) == stored_until) return;
  std::erase_if(held_, [&](const HeldCycle& held) { return held.cycle.now < stored_until; });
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
  held_.erase(shortest);
}

}  // namespace parley::accounting
