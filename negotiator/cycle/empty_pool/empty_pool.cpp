#include "negotiator/cycle/empty_pool/empty_pool.hpp"

#include <algorithm>

#include "negotiator/cycle/empty_pool/emptied_slots.hpp"
#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {
namespace {

/// Hands every slot that a job matches to a function.
class SlotVisitor final : public match::CandidateFilter {
 public:
  explicit SlotVisitor(std::function<bool(SlotId)> visit) : visit_{std::move(visit)} {}

  [[nodiscard]] bool affords(match::MatchKind /*kind*/, double /*cost*/) const override { return true; }
  [[nodiscard]] bool admits(const match::Candidate& candidate) override { return visit_(candidate.slot); }

 private:
  std::function<bool(SlotId)> visit_;
};

}  // namespace

struct EmptyPool::View {
  View(const CycleInputs& real, match::MatcherFactory make_matcher)
      : slots{real.pool, real.settings}, parts{{slots.view(), real.settings, real.ledger}, make_matcher} {}

  EmptiedSlots slots;
  CycleParts parts;
};

EmptyPool::EmptyPool(const CycleInputs& inputs, match::MatcherFactory make_matcher, bool for_reasons)
    : inputs_{inputs}, make_matcher_{make_matcher} {
  if (inputs_.settings.threads == 1 || !has_requests()) return;
  if (inputs_.settings.needs.empty_pool) {
    // What a search costs depends on those before it, so the policies' must come first, as on one thread.
    work_ = std::async(std::launch::async, [this] { build_view(); });
  } else if (for_reasons) {
    work_ = std::async(std::launch::async, [this] {
      find_never_fits();
      view_.reset();  // That takes a while, and here nobody waits for it.
    });
  }
}

EmptyPool::~EmptyPool() = default;

bool EmptyPool::any_slot_for(const IdleQueue& queue, const JobBatch& batch, StepAllowances& allowances,
                             const std::function<bool(SlotPosition)>& visit) {
  const EmptiedSlots& emptied = view().slots;
  CycleParts& empty = parts();
  // Submitters and autoclusters have other numbers here than in the real pool.
  const SubmitterId submitter = empty.usage.id_of(queue.queue->submitter);
  const classad::Ad& plain = queue.first_of(batch).ad;
  const RequestAd job{plain, submitter, last_negotiating_group(empty.usage, submitter), empty.usage,
                      empty.limits};

  const auto search = [&] {
    const Amounts request = empty.resources.of_job(plain, empty.evaluator);
    SlotVisitor visitor{[&](SlotId id) {
      const match::Slot& slot = empty.slots[id];
      return covers(empty.slots.left_on(slot), request) && visit(emptied.source_of(slot.source));
    }};
    const match::SlotQuery query{.ad = &job.ad(),
                                 .autocluster = empty.demand.autoclusters().of(plain),
                                 .submitter = submitter,
                                 .schedd = empty.slots.audiences().stand_in_for(queue.queue->asker())};
    return empty.placer.matcher().find(query, visitor).best.has_value();
  };
  return allowances.search(empty.evaluator, queue.position_of(batch), search, false);
}

std::vector<SlotPosition> EmptyPool::slots_for(const IdleQueue& queue, const JobBatch& batch,
                                               StepAllowances& allowances) {
  std::vector<SlotPosition> slots;
  any_slot_for(queue, batch, allowances, [&](SlotPosition slot) {
    slots.push_back(slot);
    return false;
  });
  return slots;
}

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
