#include "negotiator/cycle/policies/dominant/dominant.hpp"

#include <deque>
#include <map>

#include "negotiator/cycle/policies/dominant/rivalry.hpp"
#include "negotiator/cycle/policies/dominant/share_tree.hpp"

namespace parley::cycle {
namespace {

class DominantLimits final : public ExactLimits {
 public:
  DominantLimits(ExactLimits exact, const Shares& shares) : ExactLimits{std::move(exact)}, shares_{shares} {}

  [[nodiscard]] bool permits(const CurrentJob& job, const Placement& placement) const override {
    return ExactLimits::permits(job, placement) &&
           shares_.keep_order(job.submitter(), placement.amounts, placement.victims);
  }
  [[nodiscard]] bool protects() const override { return true; }
  [[nodiscard]] const Protection& protection_of(const CurrentJob& job, SlotPosition claim) const override {
    return rivalry_.emplace(shares_, job.submitter(), job.request, claim);
  }

 private:
  const Shares& shares_;
  mutable std::optional<Rivalry> rivalry_;
};

class Dominant final : public FairShare {
 public:
  Dominant(const SlotTable& table, Demand& demand, const UsageTracker& usage, const QuotaLimits& limits,
           GroupAllocator& allocator, Placer& placer)
      : table_{table},
        demand_{demand},
        usage_{usage},
        limits_{limits},
        allocator_{allocator},
        placer_{placer},
        shares_{table, usage, limits} {}

  void share_out() override {
    // The allocation decides nothing here, but reports show it.
    allocator_.next_round();
    for (IdleQueue& queue : demand_.queues()) {
      for (JobBatch& batch : queue.batches) untried_[queue.submitter].push_back({&queue, &batch});
    }
    serve([](const Submitter& submitter) { return submitter.is_below_floor(); });
    serve([](const Submitter& /*submitter*/) { return true; });
  }

  [[nodiscard]] Rejection refusal(const CurrentJob& job, const Placement& placement) const override {
    if (auto limit =
            placer_.exact_limits(job.submitter()).refusal(placement.candidate.cost, placement.victims))
      return *std::move(limit);
    if (shares_.keep_order(job.submitter(), placement.amounts, placement.victims))
      return {.reason = Reason::next_cycle};
    const Submitter& submitter = usage_[job.submitter()];
    return {.reason = Reason::fair_share,
            .subject = submitter.name,
            .sentence = fmt::format("no free slot fits the job, and by preempting, {} would get ahead of its "
                                    "victim; its dominant share is {:.3g}",
                                    submitter.name, table_.dominant_share(submitter.held))};
  }

  void explain(GroupId group, const Outcome& outcome, GroupExplanation& explanation) const override {
    explanation.add(
        "share", outcome.groups[group].dominant_share,
        "is its dominant share; among siblings, the lowest share for its quota gets the next match");
    limits_.explain_hard_quotas(group, QuotaRule::exact, outcome, explanation);
  }

 private:
  struct Untried {
    const IdleQueue* queue;
    JobBatch* batch;
  };

  void serve(bool (*is_due)(const Submitter&)) {
    std::vector<SubmitterId> active;
    for (const auto& [submitter, batches] : untried_) {
      if (!batches.empty() && is_due(usage_[submitter])) active.push_back(submitter);
    }
    ShareTree tree{shares_, usage_, active};
    while (const auto submitter = tree.neediest()) {
      const bool matched = match_one(*submitter, tree);
      if (!matched || untried_[*submitter].empty() || !is_due(usage_[*submitter])) tree.block(*submitter);
    }
  }

  bool match_one(SubmitterId submitter, ShareTree& tree) {
    const DominantLimits limits{placer_.exact_limits(submitter), shares_};
    for (std::deque<Untried>& batches = untried_[submitter]; !batches.empty(); batches.pop_front()) {
      const auto [queue, batch] = batches.front();
      CurrentJob job = placer_.job_of(*queue, *batch, usage_[submitter].group);
      const auto placement = placer_.seek_match(job, limits, {.by_request = true}).best;
      if (!placement) continue;

      placer_.place(job, *batch, *placement);
      if (batch->jobs == 0) batches.pop_front();
      tree.update(submitter);
      for (const Victim& victim : placement->victims) {
        if (const SubmitterId holder = table_[victim.slot].charged; holder != match::kNobody)
          tree.update(holder);
      }
      return true;
    }
    return false;
  }

  const SlotTable& table_;
  Demand& demand_;
  const UsageTracker& usage_;
  const QuotaLimits& limits_;
  GroupAllocator& allocator_;
  Placer& placer_;
  Shares shares_;
  std::map<SubmitterId, std::deque<Untried>> untried_;
};

}  // namespace

std::unique_ptr<FairShare> make_dominant_fair_share(const SlotTable& table, Demand& demand,
                                                    const UsageTracker& usage, const QuotaLimits& limits,
                                                    GroupAllocator& allocator, Placer& placer) {
  return std::make_unique<Dominant>(table, demand, usage, limits, allocator, placer);
}

}  // namespace parley::cycle
