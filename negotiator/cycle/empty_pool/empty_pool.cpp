#include "negotiator/cycle/empty_pool/empty_pool.hpp"

#include <algorithm>

#include "negotiator/cycle/empty_pool/emptied_slots.hpp"
#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {

struct EmptyPool::View {
  View(const CycleInputs& real, match::MatcherFactory make_matcher)
      : slots{real.pool, real.settings}, parts{{slots.view(), real.settings, real.ledger}, make_matcher} {}

  EmptiedSlots slots;
  CycleParts parts;
};

EmptyPool::EmptyPool(const CycleInputs& inputs, match::MatcherFactory make_matcher, bool for_reasons)
    : inputs_{inputs}, make_matcher_{make_matcher}, for_reasons_{for_reasons} {
  if (inputs_.settings.threads == 1 || !has_requests()) return;
  if (inputs_.settings.needs.empty_pool) {
    // What a search costs depends on those before it, so the policies' must come first, as on one thread.
    work_ = std::async(std::launch::async, [this] { build_view(); });
  } else {
    prepare_reasons();
  }
}

void EmptyPool::prepare_reasons() {
  if (!for_reasons_ || inputs_.settings.threads == 1 || !has_requests()) return;
  wait();
  work_ = std::async(std::launch::async, [this] {
    find_never_fits();
    view_.reset();  // That takes a while, and here nobody waits for it.
  });
}

EmptyPool::~EmptyPool() = default;

// This is worked out even if no job found the pool busy. It parses expressions that nothing else reads, and
// what is said about a bad one must not depend on whether another thread had got there already.
void EmptyPool::mark_never_fits(std::span<Rejection> rejections) {
  if (!has_requests()) return;
  wait();
  if (!never_fits_) find_never_fits();
  for (Rejection& rejection : rejections) {
    if (rejection.reason == Reason::pool_busy) never_fits_->correct(rejection);
  }
}

CycleParts& EmptyPool::parts() {
  return view().parts;
}

SlotPosition EmptyPool::source_of(SlotPosition emptied) {
  return view().slots.source_of(emptied);
}

bool EmptyPool::has_requests() const {
  return std::ranges::any_of(inputs_.pool.queues, [](const Queue& queue) { return !queue.requests.empty(); });
}

EmptyPool::View& EmptyPool::view() {
  wait();
  build_view();
  return *view_;
}

void EmptyPool::wait() {
  if (work_.valid()) work_.get();
}

void EmptyPool::build_view() {
  if (!view_) view_ = std::make_unique<View>(inputs_, make_matcher_);
}

void EmptyPool::find_never_fits() {
  build_view();
  CycleParts& empty = view_->parts;
  never_fits_.emplace(empty.demand, empty.placer,
                      SearchTerms{.by_request = inputs_.settings.needs.by_request},
                      empty.table.totals().slots);
}

}  // namespace parley::cycle
