#include "negotiator/cycle/policies/spread/spread.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "classad/ascii.hpp"
#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/cycle/policies/spread/spread_spec.hpp"
#include "negotiator/cycle/policies/spread/topology.hpp"

namespace parley::cycle {
namespace {

using Domain = Topology::Domain;
using SetName = std::pair<SubmitterId, std::string>;
/// A set's members in each domain of one key.
using Counts = boost::unordered_flat_map<Domain, std::int64_t>;

std::int64_t count_in(const Counts& counts, Domain domain) {
  const auto found = counts.find(domain);
  return found != counts.end() ? found->second : 0;
}

class Spread final : public SlotRule {
 public:
  Spread(CycleState& cycle, Suitability& suitability)
      : cycle_{cycle},
        keys_{cycle.settings.policies.spread_keys},
        suitability_{suitability},
        topology_{cycle, suitability} {
    for (IdleQueue& backlog : cycle.backlogs) {
      match::StepBudget budget;
      std::erase_if(backlog.runs, [&](const JobBatch& run) { return !enter(backlog, run, budget); });
    }
    if (wishes_.empty()) return;
    for (std::uint32_t slot = 0; slot < cycle.pool.slots.size(); ++slot) count_claim(slot, 1);
    for (const PendingClaim& claim : cycle.pool.pending) {
      if (!claim.spread_set.empty())
        count({cycle.standings.id_of(claim.submitter), ascii::lower(claim.spread_set)}, claim.slot, 1);
    }
  }

  [[nodiscard]] bool concerns(const CurrentJob& applicant) override {
    const auto found = wishes_.find(applicant.run.autocluster);
    if (found == wishes_.end() || found->second.constraints.empty()) return false;
    const SpreadSpec& wishes = found->second;
    const std::vector<Counts>& counts = counts_of({applicant.submitter(), *wishes.set});
    const std::vector<std::vector<Domain>>& domains = domains_for(applicant, wishes);
    terms_.clear();
    for (std::size_t i = 0; i < domains.size(); ++i) {
      const Counts& members = counts[wishes.constraints[i].key];
      std::int64_t least = domains[i].empty() ? 0 : INT64_MAX;
      for (auto domain = domains[i].begin(); domain != domains[i].end() && least > 0; ++domain)
        least = std::min(least, count_in(members, *domain));
      terms_.push_back(
          {wishes.constraints[i], &members, least, std::log(static_cast<double>(domains[i].size()) + 2)});
    }
    return true;
  }

  [[nodiscard]] bool allows(const CurrentJob& /*applicant*/, const Placement& placement,
                            Penalty& demerit) override {
    demerit.claimed = !placement.victims.empty();
    for (const Term& term : terms_) {
      const Domain domain = topology_.domain_of(term.constraint.key, slot_of(placement));
      const bool lacks_key = domain == Topology::kNowhere;
      const std::int64_t skew = lacks_key ? 0 : count_in(*term.members, domain) + 1 - term.least;
      const std::int64_t excess = std::max(skew, term.constraint.max_skew) - term.constraint.max_skew;
      if (term.constraint.hard && (lacks_key || excess > 0)) {
        refusing_term_ = term;
        refused_domain_ = domain;
        return false;
      }
      demerit.lacks_key |= lacks_key;
      demerit.penalty += static_cast<double>(excess) * term.weight;
    }
    return true;
  }

  [[nodiscard]] Rejection objection() const override {
    const Term& term = refusing_term_;
    const Domain domain = refused_domain_;
    const std::string& key = keys_[term.constraint.key];
    const std::string example =
        domain == Topology::kNowhere
            ? fmt::format("one has no {}", key)
            : fmt::format("{} {} has {} of the set and the emptiest has {}, with a MaxSkew of {}", key,
                          topology_.name_of(term.constraint.key, domain), count_in(*term.members, domain),
                          term.least, term.constraint.max_skew);
    return {.reason = Reason::spread,
            .subject = key,
            .sentence = "the job's hard spread rules out the slots that have room: " + example};
  }

  void placed(const CurrentJob& applicant, const Placement& placement) override {
    if (wishes_.empty()) return;
    for (const Victim& victim : placement.victims) count_claim(victim.slot, -1);
    const auto found = wishes_.find(applicant.run.autocluster);
    if (found == wishes_.end()) return;
    count({applicant.submitter(), *found->second.set}, slot_of(placement), 1);
    const match::Slot& slot = cycle_.offers.slots()[placement.candidate.slot];
    if (slot.resources != nullptr && !slot.carved &&
        std::ranges::any_of(found->second.constraints, &SpreadConstraint::hard)) {
      cycle_.warn(
          "a job with a hard spread got a partitionable slot that has no consumption policy, so its "
          "schedd may put more of the set there; set CONSUMPTION_POLICY = true on the execute points");
    }
  }

 private:
  /// One constraint of the job at hand.
  struct Term {
    SpreadConstraint constraint{};
    const Counts* members = nullptr;
    std::int64_t least = 0;
    double weight = 0;  ///< Keys with many domains have small counts, and weigh more for it.
  };

  // Returns whether the run may take part.
  bool enter(const IdleQueue& backlog, const JobBatch& run, match::StepBudget& budget) {
    const ResourceRequest& first = backlog.queue->requests[run.request];
    if (!first.ad.defines(attr::kSpreadSet) && !first.ad.defines(attr::kSpreadBy)) return true;
    const auto read = [&] { return read_spread_spec(first.ad, keys_, cycle_.evaluator, expressions_); };
    SpreadSpec wishes =
        budget.spend(cycle_.evaluator, read, SpreadSpec{.problem = "SpreadBy takes too long to evaluate"});
    const std::string job =
        fmt::format("job {}.{} of {}", first.cluster, first.proc, backlog.queue->submitter);
    if (!wishes.doubt.empty()) cycle_.warn(fmt::format("{}: {}", job, wishes.doubt));
    if (!wishes.problem.empty()) {
      cycle_.warn(fmt::format("{} stays idle: {}", job, wishes.problem));
      cycle_.exclusions.push_back(
          backlog.rejection_of(run, {.reason = Reason::spread, .sentence = wishes.problem}));
      return false;
    }
    if (wishes.set) wishes_.try_emplace(run.autocluster, std::move(wishes));
    return true;
  }

  [[nodiscard]] std::size_t slot_of(const Placement& placement) const {
    return cycle_.offers.slots()[placement.candidate.slot].source;
  }

  std::vector<Counts>& counts_of(const SetName& set) {
    return counts_.try_emplace(set, keys_.size()).first->second;
  }

  void count(const SetName& set, std::size_t slot, int change) {
    std::vector<Counts>& counts = counts_of(set);
    for (std::size_t key = 0; key < keys_.size(); ++key)
      counts[key][topology_.domain_of(key, slot)] += change;
  }

  void count_claim(std::uint32_t slot, int change) {
    const SubmitterId holder = cycle_.census.entries[slot].charged;
    if (holder == match::kNobody) return;
    if (const auto set = AdReader{cycle_.pool.slots[slot].ad, cycle_.evaluator}.text(attr::kSpreadSet))
      count({holder, ascii::lower(*set)}, slot, change);
  }

  /// For each constraint, the values among the slots that suit the job and have all its hard keys.
  const std::vector<std::vector<Domain>>& domains_for(const CurrentJob& applicant, const SpreadSpec& wishes) {
    const auto [entry, fresh] = domains_.try_emplace({applicant.submitter(), applicant.run.autocluster});
    if (!fresh) return entry->second;
    std::vector<std::uint32_t> slots = suitability_.slots_for(applicant.backlog, applicant.run);
    for (const SpreadConstraint& each : wishes.constraints) {
      if (each.hard)
        std::erase_if(slots, [&](std::uint32_t slot) {
          return topology_.domain_of(each.key, slot) == Topology::kNowhere;
        });
    }
    for (const SpreadConstraint& each : wishes.constraints) {
      std::vector<Domain> found(slots.size());
      std::ranges::transform(slots, found.begin(),
                             [&](std::uint32_t slot) { return topology_.domain_of(each.key, slot); });
      std::erase(found, Topology::kNowhere);
      std::ranges::sort(found);
      entry->second.emplace_back(found.begin(), std::ranges::unique(found).begin());
    }
    return entry->second;
  }

  CycleState& cycle_;
  const std::vector<std::string>& keys_;
  Suitability& suitability_;
  Topology topology_;
  classad::ExprPool expressions_;
  boost::unordered_flat_map<match::AutoclusterId, SpreadSpec> wishes_;  ///< Of the jobs that have a set.
  std::map<SetName, std::vector<Counts>> counts_;
  std::map<std::pair<SubmitterId, match::AutoclusterId>, std::vector<std::vector<Domain>>> domains_;
  std::vector<Term> terms_;
  Term refusing_term_;
  Domain refused_domain_ = 0;
};

}  // namespace

std::unique_ptr<SlotRule> make_spread(CycleState& cycle, Suitability& suitability) {
  return std::make_unique<Spread>(cycle, suitability);
}

}  // namespace parley::cycle
