#include "negotiator/cycle/empty_pool/empty_pool.hpp"

#include <algorithm>
#include <functional>

#include "negotiator/cycle/empty_pool/emptied_slots.hpp"

namespace parley::cycle {

/// A cycle on the emptied pool in which nothing is ever matched.
class Suitability::Trial final : match::CandidateFilter {
 public:
  using Visit = std::function<bool(std::uint32_t slot)>;

  explicit Trial(const CycleState& cycle)
      : pool_{cycle.pool, cycle.settings},
        state_{pool_.view(), cycle.settings, cycle.ledger, cycle.make_matcher} {}

  /// Visits the slots that suit the job until `visit` returns true, and returns whether it did.
  bool search(const IdleQueue& real, const JobBatch& run, Visit visit) {
    const IdleQueue backlog{real.queue, real.position, state_.standings.id_of(real.queue->submitter)};
    const classad::Ad& plain = real.queue->requests[run.request].ad;
    const classad::Ad job = state_.last_request_ad(backlog, run);
    request_ = state_.resources.of_job(plain);
    visit_ = std::move(visit);
    return state_.matcher->find({&job, state_.autoclusters.of(plain), backlog.submitter}, *this)
        .best.has_value();
  }

 private:
  [[nodiscard]] bool affords(match::MatchKind /*kind*/, double /*cost*/) const override { return true; }
  [[nodiscard]] bool admits(const match::Candidate& candidate) override {
    const match::Slot& slot = state_.offers.slots()[candidate.slot];
    return covers(state_.left_on(slot), request_) && visit_(pool_.source_of(slot.source));
  }

  EmptiedPool pool_;
  CycleState state_;
  Amounts request_;
  Visit visit_;
};

Suitability::Suitability(CycleState& cycle) : cycle_{cycle} {}
Suitability::~Suitability() = default;

std::vector<std::uint32_t> Suitability::slots_for(const IdleQueue& backlog, const JobBatch& run) {
  std::vector<std::uint32_t> slots;
  trial().search(backlog, run, [&](std::uint32_t slot) {
    slots.push_back(slot);
    return false;
  });
  return slots;
}

bool Suitability::any_partitionable(const IdleQueue& backlog, const JobBatch& run) {
  return !lineage().families().empty() && trial().search(backlog, run, [&](std::uint32_t slot) {
    return cycle_.census.entries[slot].partitionable;
  });
}

const SlotParents& Suitability::lineage() {
  return lineage_ ? *lineage_ : lineage_.emplace(cycle_.pool.slots, cycle_.evaluator);
}

Suitability::Trial& Suitability::trial() {
  if (!trial_) trial_ = std::make_unique<Trial>(cycle_);
  return *trial_;
}

}  // namespace parley::cycle
