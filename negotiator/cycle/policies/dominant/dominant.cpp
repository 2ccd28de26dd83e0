#include "negotiator/cycle/policies/dominant/dominant.hpp"

#include <deque>
#include <map>

#include "negotiator/cycle/fair_share/rounds.hpp"
#include "negotiator/cycle/placement/exact_limits.hpp"
#include "negotiator/cycle/placement/placer.hpp"
#include "negotiator/cycle/policies/dominant/share_order.hpp"
#include "negotiator/cycle/policies/dominant/share_tree.hpp"

namespace parley::cycle {
namespace {

class DominantLimits final : public ExactLimits {
 public:
  DominantLimits(const CycleState& cycle, SubmitterId submitter)
      : ExactLimits{cycle, submitter}, cycle_{cycle} {}

  [[nodiscard]] bool permits(const CurrentJob& applicant, const Placement& placement) const override {
    return ExactLimits::permits(applicant, placement) &&
           keeps_order(cycle_, applicant.submitter(), placement.amounts, placement.victims);
  }

  [[nodiscard]] bool may_displace(const CurrentJob& applicant, const Victim& victim) const override {
    return keeps_order(cycle_, applicant.submitter(), applicant.request, {&victim, 1});
  }

 private:
  const CycleState& cycle_;
};

class Dominant final : public FairShare {
 public:
  explicit Dominant(CycleState& cycle) : cycle_{cycle} {}

  void share_out() override {
    describe_first_round(cycle_);
    for (IdleQueue& backlog : cycle_.backlogs) {
      for (JobBatch& run : backlog.runs) untried_[backlog.submitter].push_back({&backlog, &run});
    }
    serve([](const Submitter& submitter) { return submitter.use < static_cast<double>(submitter.floor); });
    serve([](const Submitter& /*submitter*/) { return true; });
  }

  [[nodiscard]] bool goes_by_request() const override { return true; }

  [[nodiscard]] Rejection limit_on(const CurrentJob& applicant, const Placement& placement) const override {
    const ExactLimits limits{cycle_, applicant.submitter()};
    if (auto obstacle = limits.obstacle(placement.candidate.cost, placement.victims))
      return *std::move(obstacle);
    if (keeps_order(cycle_, applicant.submitter(), placement.amounts, placement.victims))
      return {.reason = Reason::next_cycle};
    const Submitter& submitter = cycle_.standings[applicant.submitter()];
    return {.reason = Reason::fair_share,
            .subject = submitter.name,
            .sentence = fmt::format("no free slot fits the job, and by preempting, {} would get ahead of its "
                                    "victim; its dominant share is {:.3g}",
                                    submitter.name, cycle_.dominant_share(submitter.held))};
  }

 private:
  struct Untried {
    const IdleQueue* backlog;
    JobBatch* run;
  };

  void serve(bool (*is_due)(const Submitter&)) {
    std::vector<SubmitterId> active;
    for (const auto& [submitter, runs] : untried_) {
      if (!runs.empty() && is_due(cycle_.standings[submitter])) active.push_back(submitter);
    }
    ShareTree tree{cycle_, active};
    while (const auto submitter = tree.neediest()) {
      const bool matched = match_one(*submitter, tree);
      if (!matched || untried_[*submitter].empty() || !is_due(cycle_.standings[*submitter]))
        tree.block(*submitter);
    }
  }

  bool match_one(SubmitterId submitter, ShareTree& tree) {
    const DominantLimits limits{cycle_, submitter};
    const GroupId group = cycle_.standings[submitter].group;
    for (std::deque<Untried>& runs = untried_[submitter]; !runs.empty(); runs.pop_front()) {
      const auto [backlog, run] = runs.front();
      cycle_.begin_requests(*backlog, group);
      CurrentJob applicant{cycle_, *backlog, *run, cycle_.request_ad(*backlog, *run)};
      const auto placement = seek_match(cycle_, applicant, limits, {.by_request = true}).best;
      if (!placement) continue;
      place(cycle_, applicant, *run, *placement, group);
      if (run->jobs == 0) runs.pop_front();
      tree.update(submitter);
      for (const Victim& victim : placement->victims) {
        if (const SubmitterId holder = cycle_.census.entries[victim.slot].charged; holder != match::kNobody)
          tree.update(holder);
      }
      return true;
    }
    return false;
  }

  CycleState& cycle_;
  std::map<SubmitterId, std::deque<Untried>> untried_;
};

}  // namespace

std::unique_ptr<FairShare> make_dominant_fair_share(CycleState& cycle) {
  return std::make_unique<Dominant>(cycle);
}

}  // namespace parley::cycle
