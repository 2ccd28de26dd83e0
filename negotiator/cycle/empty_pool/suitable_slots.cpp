#include "negotiator/cycle/empty_pool/suitable_slots.hpp"

#include <bit>

#include "negotiator/cycle/placement/cycle_parts.hpp"

namespace parley::cycle {
namespace {

/// Hands every slot that a job matches to a function.
class EachCandidate final : public match::CandidateFilter {
 public:
  explicit EachCandidate(std::function<bool(SlotId)> visit) : visit_{std::move(visit)} {}

  [[nodiscard]] bool affords(match::MatchKind /*kind*/, double /*cost*/) const override { return true; }
  [[nodiscard]] bool admits(const match::Candidate& candidate) override { return visit_(candidate.slot); }

 private:
  std::function<bool(SlotId)> visit_;
};

}  // namespace

SuitableSlots::SuitableSlots(EmptyPool& empty_pool, const IdleQueue& queue, const JobBatch& batch,
                             StepAllowances& allowances)
    : empty_pool_{empty_pool},
      empty_{empty_pool.parts()},
      allowances_{allowances},
      position_{queue.position_of(batch)},
      submitter_{empty_.usage.id_of(queue.queue->submitter)},
      job_{queue.first_of(batch).ad, submitter_, last_negotiating_group(empty_.usage, submitter_),
           empty_.usage, empty_.limits},
      query_{.ad = &job_.ad(),
             .autocluster = empty_.demand.autoclusters().of(queue.first_of(batch).ad),
             .submitter = submitter_,
             .schedd = empty_.slots.audiences().stand_in_for(queue.queue->asker())} {
  const auto read = [&] { return empty_.resources.of_job(queue.first_of(batch).ad, empty_.evaluator); };
  request_ = allowances.read(empty_.evaluator, position_, read, empty_.resources.nothing());
}

bool SuitableSlots::any(const std::function<bool(SlotPosition)>& visit) {
  EachCandidate visitor{[&](SlotId id) {
    const match::Slot& slot = empty_.slots[id];
    return covers(empty_.slots.left_on(slot), request_) && visit(empty_pool_.source_of(slot.source));
  }};
  const auto search = [&] { return empty_.placer.matcher().find(query_, visitor).best.has_value(); };
  return allowances_.search(empty_.evaluator, position_, search, false);
}

match::Key SuitableSlots::likeness() {
  match::Key like_no_other{0, position_.queue, position_.request};
  // What such a job's class has left out shows only once all slots have been tried.
  if (empty_.demand.autoclusters()[query_.autocluster].has_computed_names) return like_no_other;
  const auto classify = [&] { return empty_.placer.matcher().class_number(query_); };
  const auto number =
      allowances_.search(empty_.evaluator, position_, classify, std::optional<std::uint64_t>{});
  if (!number) return like_no_other;
  match::Key key{1, *number, query_.schedd ? position_.queue : UINT64_MAX};
  for (const double amount : request_) key.push_back(std::bit_cast<std::uint64_t>(amount));
  return key;
}

}  // namespace parley::cycle
