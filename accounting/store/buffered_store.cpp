#include "accounting/store/buffered_store.hpp"

#include <cstdlib>
#include <ctime>
#include <utility>

#include "accounting/ledger/apply_cycle.hpp"
#include "classad/diagnostic.hpp"

namespace parley::accounting {
namespace {

constexpr std::size_t kMaxUnstored = 128;
/// Less than this may be only the time between reading one clock and the other.
constexpr std::int64_t kMinStep = 30;

}  // namespace

std::int64_t BufferedStore::since_boot() {
  timespec time{};
  clock_gettime(CLOCK_BOOTTIME, &time);
  return time.tv_sec;
}

Ledger BufferedStore::begin_cycle(std::int64_t now, const GroupTree& tree, const PriorityRules& rules) {
  offset_ = now - uptime_();
  const std::int64_t drift = offset_ - last_offset_.value_or(offset_);
  clock_step_ = std::abs(drift) >= kMinStep ? drift : 0;

  Ledger ledger = store_.ledger();
  forget_superseded(ledger.updated);
  for (const auto& [cycle, clock_step] : unstored_) {
    follow_clock(ledger, clock_step);
    enter(ledger, cycle, tree, rules);
  }
  follow_clock(ledger, clock_step_);
  age(ledger, now, rules);
  return ledger;
}

void BufferedStore::end_cycle(CycleRecord cycle, const GroupTree& tree, const PriorityRules& rules) {
  last_offset_ = offset_;
  unstored_.push_back({std::move(cycle), clock_step_});
  tree_ = tree;
  rules_ = rules;
  if (store_held() > kMaxUnstored) thin_out();
}

std::size_t BufferedStore::catch_up() try {
  if (!unstored_.empty()) forget_superseded(store_.ledger().updated);
  return store_held();
} catch (const InputError& error) {
  store_error_ = error.what();
  return unstored_.size();
}

std::size_t BufferedStore::store_held() {
  try {
    for (; !unstored_.empty(); unstored_.pop_front()) {
      const auto& [cycle, clock_step] = unstored_.front();
      store_.commit(cycle, tree_, rules_, clock_step);
      stored_until_ = cycle.now;
    }
    store_error_.clear();
  } catch (const InputError& error) {
    store_error_ = error.what();
  }
  return unstored_.size();
}

// Another writer, such as `parley cycle --db`, has then charged their time already.
void BufferedStore::forget_superseded(std::int64_t stored_until) {
  if (std::exchange(stored_until_, stored_until) == stored_until) return;
  std::erase_if(unstored_, [&](const Unstored& held) { return held.cycle.now < stored_until; });
}

// The time of a cycle that is dropped is charged to the use that the one before it saw. So the cycle that
// stands for the least time goes.
void BufferedStore::thin_out() {
  const auto lasting = [](const auto& cycle) {
    return cycle[1].cycle.now - cycle[1].clock_step - cycle[-1].cycle.now - cycle->clock_step;
  };
  auto least = unstored_.begin() + 1;
  for (auto each = least; each + 1 != unstored_.end(); ++each) {
    if (lasting(each) < lasting(least)) least = each;
  }
  least[1].clock_step += least->clock_step;
  unstored_.erase(least);
}

}  // namespace parley::accounting
