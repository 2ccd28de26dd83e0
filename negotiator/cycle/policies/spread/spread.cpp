#include "negotiator/cycle/policies/spread/spread.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "classad/ascii.hpp"
#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/cycle/policies/spread/crowded_slots.hpp"

namespace parley::cycle {
namespace {

using Domain = Topology::Domain;
using SetName = std::pair<SubmitterId, std::string>;

class Spread final : public SlotRule {
 public:
  Spread(const CycleInputs& inputs, const MatchableSlots& slots, Demand& demand, UsageTracker& usage,
         EmptyPool& empty_pool, classad::Evaluator& evaluator, Warnings& warnings)
      : keys_{inputs.settings.policies.spread_keys},
        slots_{slots},
        table_{slots.table()},
        allowances_{demand.allowances()},
        warnings_{warnings},
        topology_{keys_, table_, evaluator},
        domains_{topology_, empty_pool, allowances_} {
    for (const PendingClaim& claim : inputs.pool.pending) {
      if (claim.spread_set.empty()) continue;
      const SetName set{usage.id_of(claim.submitter), ascii::lower(claim.spread_set)};
      count(set, claim.slot, 1);
      unsettled_.insert(set);
    }
    for (IdleQueue& queue : demand.queues()) {
      std::erase_if(queue.batches,
                    [&](const JobBatch& batch) { return !enter(queue, batch, demand, evaluator); });
    }
    if (specs_.empty()) return;
    for (const SetMember& member : inputs.pool.set_members)
      sets_by_slot_.emplace(member.slot, member.spread_set);
    for (const SlotPosition slot : table_.positions()) count_claim(slot, 1);
  }

  [[nodiscard]] bool applies_to(const CurrentJob& job) override {
    const auto found = specs_.find(job.batch.autocluster);
    if (found == specs_.end() || found->second.constraints.empty()) return false;
    const SpreadSpec& spec = found->second;
    const std::vector<Counts>& counts = counts_of({job.submitter(), *spec.set});
    // A weight matters only against another, and counting a job's domains takes long.
    const bool has_weights = std::ranges::count(spec.constraints, false, &SpreadConstraint::hard) > 1;
    terms_.clear();
    crowded_.make_room();
    for (std::size_t i = 0; i < spec.constraints.size(); ++i) {
      const SpreadConstraint& constraint = spec.constraints[i];
      const Counts& members = counts[constraint.key];
      const std::size_t domains = has_weights && !constraint.hard ? domains_.count(job, spec, i) : 0;
      const std::int64_t least = domains_.fewest(job, spec, i, members);
      terms_.push_back(
          {constraint, &members, least, std::log(static_cast<double>(domains) + 2),
           &crowded_.of(members, least + std::min<std::int64_t>(constraint.max_skew, INT32_MAX))});
    }
    return true;
  }

  void add_screens(const CurrentJob& /*job*/, match::Screens& screens) override {
    add_crowded(true, screens);
  }
  void add_penalty_screens(match::Screens& screens) override { add_crowded(false, screens); }

  [[nodiscard]] bool prefers_free_slots() const override { return true; }

  [[nodiscard]] bool allows(const CurrentJob& /*job*/, const Placement& placement,
                            Penalty& penalty) override {
    penalty.preempts = !placement.victims.empty();
    for (const Term& term : terms_) {
      const Domain domain = topology_.domain_of(term.constraint.key, slot_of(placement));
      const bool lacks_key = domain == Topology::kNowhere;
      const std::int64_t skew = lacks_key ? 0 : count_in(*term.members, domain) + 1 - term.least;
      const std::int64_t excess = std::max(skew, term.constraint.max_skew) - term.constraint.max_skew;
      if (lacks_key || excess > 0) crowded_.bar(*term.crowded, placement.candidate.slot);
      if (term.constraint.hard && (lacks_key || excess > 0)) {
        refusing_term_ = term;
        refused_domain_ = domain;
        return false;
      }
      penalty.unknown |= lacks_key;
      penalty.amount += static_cast<double>(excess) * term.weight;
    }
    return true;
  }

  [[nodiscard]] Rejection last_rejection() const override {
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

  void placed(const CurrentJob& job, const Placement& placement) override {
    // A deferred job does not start, so the set must be in balance without it.
    if (specs_.empty() || placement.deferred) return;
    for (const Victim& victim : placement.victims) count_claim(victim.slot, -1);
    const auto found = specs_.find(job.batch.autocluster);
    if (found == specs_.end()) return;
    count({job.submitter(), *found->second.set}, slot_of(placement), 1);
    const match::Slot& slot = slots_[placement.candidate.slot];
    if (slot.resources != nullptr && !job.carves(slot) &&
        std::ranges::any_of(found->second.constraints, &SpreadConstraint::hard)) {
      warnings_.add(fmt::format(
          "a job with a hard spread got a partitionable slot that has no consumption policy, so its "
          "schedd may put more of the set there; schedd {} lacks the lines for grants",
          job.queue.queue->schedd));
    }
  }

 private:
  /// One constraint of the job at hand.
  struct Term {
    SpreadConstraint constraint{};
    const Counts* members = nullptr;
    std::int64_t least = 0;
    double weight = 0;  ///< Keys with many domains have small counts, and weigh more for it.
    match::Screen* crowded = nullptr;
  };

  void add_crowded(bool hard, match::Screens& screens) const {
    // A screen starts a search of its own, which a few refusals do not repay.
    constexpr std::size_t kMinSlots = 8;
    for (const Term& term : terms_) {
      if (term.constraint.hard == hard && term.crowded->barred().size() >= kMinSlots)
        screens.push_back(term.crowded);
    }
  }

  // Returns whether the batch may take part.
  bool enter(const IdleQueue& queue, const JobBatch& batch, Demand& demand, classad::Evaluator& evaluator) {
    const ResourceRequest& first = queue.first_of(batch);
    if (!first.ad.defines(attr::kSpreadSet) && !first.ad.defines(attr::kSpreadBy)) return true;
    const auto read = [&] { return read_spread_spec(first.ad, keys_, evaluator, expressions_); };
    // A submitter whose steps are spent gets no match, so its jobs need no spec.
    SpreadSpec spec = allowances_.read(evaluator, queue.position_of(batch), read, SpreadSpec{});
    const std::string job = queue.name_of(batch);
    if (!spec.warning.empty()) warnings_.add(fmt::format("{}: {}", job, spec.warning));
    if (!spec.problem.empty()) {
      warnings_.add(fmt::format("{} stays idle: {}", job, spec.problem));
      demand.set_aside(queue.rejection_of(batch, {.reason = Reason::spread, .sentence = spec.problem}));
      return false;
    }
    // The ads do not tell which jobs of a grant have started, so a pending one may be counted twice.
    if (queue.queue->takes_grants && spec.set && unsettled_.contains({queue.submitter, *spec.set}) &&
        std::ranges::any_of(spec.constraints, &SpreadConstraint::hard)) {
      demand.set_aside(queue.rejection_of(
          batch, {.reason = Reason::next_cycle,
                  .sentence = "the job's hard spread waits until the ads show the set's last matches"}));
      return false;
    }
    if (spec.set) specs_.try_emplace(batch.autocluster, std::move(spec));
    return true;
  }

  [[nodiscard]] SlotPosition slot_of(const Placement& placement) const {
    return slots_[placement.candidate.slot].source;
  }

  std::vector<Counts>& counts_of(const SetName& set) {
    return counts_.try_emplace(set, keys_.size()).first->second;
  }

  void count(const SetName& set, SlotPosition slot, int change) {
    std::vector<Counts>& counts = counts_of(set);
    for (std::size_t key = 0; key < keys_.size(); ++key) {
      counts[key][topology_.domain_of(key, slot)] += change;
      if (change < 0) crowded_.forget(counts[key]);
    }
  }

  void count_claim(SlotPosition slot, int change) {
    const SubmitterId holder = table_[slot].charged;
    if (holder == match::kNobody) return;
    const SlotAd ad = table_.read(slot);
    if (const auto known = sets_by_slot_.find(ad.name()); known != sets_by_slot_.end()) {
      count({holder, ascii::lower(known->second)}, slot, change);
    } else if (const auto set = ad.text(attr::kSpreadSet)) {
      count({holder, ascii::lower(*set)}, slot, change);
    }
  }

  const std::vector<std::string>& keys_;
  const MatchableSlots& slots_;
  const SlotTable& table_;
  StepAllowances& allowances_;
  Warnings& warnings_;
  Topology topology_;
  SuitableDomains domains_;
  CrowdedSlots crowded_;
  classad::ExprPool expressions_;
  boost::unordered_flat_map<match::AutoclusterId, SpreadSpec> specs_;  ///< Of the jobs that have a set.
  std::map<std::string_view, std::string_view> sets_by_slot_;
  std::map<SetName, std::vector<Counts>> counts_;
  std::set<SetName> unsettled_;  ///< Those that have pending claims.
  std::vector<Term> terms_;
  Term refusing_term_;
  Domain refused_domain_ = 0;
};

}  // namespace

std::unique_ptr<SlotRule> make_spread(const CycleInputs& inputs, const MatchableSlots& slots, Demand& demand,
                                      UsageTracker& usage, EmptyPool& empty_pool,
                                      classad::Evaluator& evaluator, Warnings& warnings) {
  return std::make_unique<Spread>(inputs, slots, demand, usage, empty_pool, evaluator, warnings);
}

}  // namespace parley::cycle
