#include "negotiator/cycle/explain/conclusion.hpp"

#include <algorithm>
#include <cassert>
#include <map>

#include <fmt/core.h>

namespace parley::cycle {
namespace {

using accounting::kRoot;
using ByGroup = std::vector<Amounts>;

/// The jobs whose matches did not reach their schedds.
std::vector<Rejection> undelivered_jobs(std::span<const Match> matches, const Delivered& delivered) {
  std::vector<Rejection> jobs;
  if (std::ranges::count(delivered, false) == 0) return jobs;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> matched_so_far;
  for (std::size_t i = 0; i < matches.size(); ++i) {
    const Match& match = matches[i];
    const std::uint32_t before = matched_so_far[{match.queue, match.request}]++;
    if (delivered[i]) continue;
    if (Rejection* last = jobs.empty() ? nullptr : &jobs.back();
        last != nullptr && last->queue == match.queue && last->request == match.request &&
        last->matched + last->jobs == before) {
      ++last->jobs;
      continue;
    }
    jobs.push_back({.queue = match.queue,
                    .request = match.request,
                    .matched = before,
                    .jobs = 1,
                    .reason = Reason::next_cycle,
                    .sentence = std::string{kUndeliveredSentence}});
  }
  return jobs;
}

/// A job whose match was not delivered keeps its reservation.
void restore_reservations(Plan& plan, const Delivered& delivered) {
  const auto age = [](const Reservation& each) { return each.job.since; };
  for (auto& [match, reservation] : plan.fulfilled) {
    if (delivered[match]) continue;
    plan.waiting[reservation.submitter] = reservation.job;
    const auto place = std::ranges::upper_bound(plan.reservations, age(reservation), {}, age);
    plan.reservations.insert(place, std::move(reservation));
  }
}

std::vector<Match> only_delivered(std::vector<Match> matches, const Delivered& delivered) {
  if (std::ranges::count(delivered, false) == 0) return matches;
  std::vector<Match> kept;
  for (std::size_t i = 0; i < matches.size(); ++i) {
    if (delivered[i]) kept.push_back(std::move(matches[i]));
  }
  return kept;
}

/// Fills in the figures of the groups and the submitters, from an outcome's matches and reservations.
class Tally {
 public:
  Tally(CycleParts& parts, UsageTracker usage, Outcome& outcome)
      : inputs_{parts.inputs},
        tree_{inputs_.settings.groups},
        resources_{parts.resources},
        table_{parts.table},
        limits_{parts.limits},
        demand_{parts.demand},
        evaluator_{parts.evaluator},
        usage_{std::move(usage)},
        outcome_{outcome} {}

  void run(std::span<const Rejection> undelivered) && {
    charge();
    ByGroup pending = pending_in_batches();
    add_pending(demand_.jobs_set_aside(), pending);
    add_pending(undelivered, pending);
    describe_groups(pending, preempted_seconds());
    describe_caps();
    describe_submitters();
  }

 private:
  void charge() {
    for (const Reservation& each : outcome_.reservations)
      usage_.add_reservation(usage_.id_of(each.submitter), {each.weight, each.amounts});
    std::vector<SubmitterId> submitter_of(inputs_.pool.queues.size());
    for (const IdleQueue& queue : demand_.queues()) submitter_of[queue.position] = queue.submitter;
    for (const Match& match : outcome_.matches) {
      table_.charge(match, submitter_of[match.queue], usage_);
      usage_.add_concurrency_limits(match.concurrency_limits, &Held::matched);
      ++outcome_.groups[match.group].matches;
    }
    outcome_.concurrency_use = usage_.concurrency().totals();
  }

  ByGroup pending_in_batches() {
    ByGroup pending(tree_.size(), resources_.nothing());
    for (const IdleQueue& queue : demand_.queues()) {
      for (const JobBatch& batch : queue.batches) {
        if (batch.jobs > 0)
          add(pending[usage_[queue.submitter].group], demand_.request_of(queue, batch),
              static_cast<double>(batch.jobs));
      }
    }
    return pending;
  }

  void add_pending(std::span<const Rejection> idle, ByGroup& pending) {
    for (const Rejection& rejection : idle) {
      const Queue& queue = inputs_.pool.queues[rejection.queue];
      Amounts& sum = pending[tree_.group_of(queue.submitter)];
      std::uint64_t left = rejection.jobs;
      for (const ResourceRequest& request : requests_of(rejection, queue)) {
        const std::uint64_t jobs = std::min<std::uint64_t>(left, request.count);
        left -= jobs;
        const auto read = [&] { return resources_.of_job(request.ad, evaluator_); };
        const JobPosition job{rejection.queue, static_cast<std::uint32_t>(&request - queue.requests.data())};
        add(sum, demand_.allowances().read(evaluator_, job, read, resources_.nothing()),
            static_cast<double>(jobs));
      }
    }
  }

  /// Those of earlier cycles, and what this one's victims lose.
  [[nodiscard]] ByGroup preempted_seconds() const {
    ByGroup seconds(tree_.size(), resources_.nothing());
    for (const auto& [name, so_far] : inputs_.ledger.preempted) {
      const auto group = tree_.find(name);
      for (std::size_t i = 0; group && i < resources_.list().size(); ++i) {
        if (const auto found = so_far.find(resources_.name(i)); found != so_far.end())
          seconds[*group][i] = found->second;
      }
    }
    for_each_victim([&](SlotPosition slot, SubmitterId holder) {
      add(seconds[usage_[holder].group], table_[slot].amounts, table_.read(slot).seconds_run(table_.now()));
    });
    return seconds;
  }

  void for_each_victim(const auto& visit) const {
    for (const Match& match : outcome_.matches) {
      for (const SlotPosition slot : match.preempted_slots()) {
        if (table_[slot].occupant != match::kNobody) visit(slot, table_[slot].occupant);
      }
    }
  }

  void describe_groups(const ByGroup& pending, const ByGroup& preempted) {
    for (GroupId id = kRoot; id < tree_.size(); ++id) {
      accounting::GroupFigures& group = outcome_.groups[id];
      const Load& held = usage_.of_group(id);
      const Load& reserved = usage_.reserved_by_group(id);
      group.in_use = held.weight - reserved.weight;
      group.dominant_share = table_.dominant_share(held.amounts);
      for (std::size_t i = 0; i < held.amounts.size(); ++i) {
        group.resources.push_back({.name = resources_.name(i),
                                   .allocated = std::max(0.0, held.amounts[i] - reserved.amounts[i]),
                                   .available = available_to(id, i),
                                   .pending = pending[id][i],
                                   .reserved = std::max(0.0, reserved.amounts[i]),
                                   .preempted_seconds = preempted[id][i]});
      }
      outcome_.holdings.push_back({group.name, "", std::string{accounting::kQuota}, group.subtree_quota});
    }
  }

  /// What the group's part of the pool has left, but no more than its parent has. The parent must be
  /// described already.
  [[nodiscard]] double available_to(GroupId group, std::size_t resource) const {
    const double total = table_.totals().amounts[resource];
    const double held = usage_.of_subtree(group).amounts[resource];
    if (group == kRoot) return std::max(0.0, total - held);
    const double whole = outcome_.groups[kRoot].subtree_quota;
    const double portion = whole > 0 ? total * outcome_.groups[group].subtree_quota / whole : 0;
    return std::clamp(portion - held, 0.0,
                      outcome_.groups[tree_[group].parent].resources[resource].available);
  }

  void describe_caps() {
    if (inputs_.part != nullptr) return;
    for (const Cap& cap : inputs_.settings.caps) {
      const auto resource = resources_.find(classad::Name{cap.resource});
      const double held = resource ? std::max(0.0, usage_.of_subtree(cap.group).amounts[*resource]) : 0;
      const std::string name = ascii::lower(cap.resource);
      outcome_.groups[cap.group].caps.push_back({name, cap.max, held});
      outcome_.holdings.push_back(
          {tree_[cap.group].name, "", std::string{accounting::kCapPrefix} + name, cap.max});
    }
  }

  void describe_submitters() {
    for (SubmitterId id = 0; id < usage_.size(); ++id) {
      const Submitter& submitter = usage_[id];
      outcome_.submitters.push_back(
          {.name = submitter.name,
           .priority = submitter.priority,
           .in_use = submitter.use - submitter.reserved,
           .ceiling = submitter.ceiling,
           .share = limits_.first_share(id),
           .group = submitter.group,
           .is_above_ceiling =
               submitter.ceiling && submitter.shown.weight > static_cast<double>(*submitter.ceiling)});
      outcome_.use.emplace(submitter.name, submitter.shown);
      if (submitter.shown.slots == 0) continue;
      const std::string& group = tree_[submitter.group].name;
      outcome_.holdings.push_back(
          {group, submitter.name, std::string{accounting::kWeight}, submitter.shown.weight});
      for (std::size_t i = 0; i < submitter.shown_amounts.size(); ++i)
        outcome_.holdings.push_back({group, submitter.name, resources_.name(i), submitter.shown_amounts[i]});
    }
    for_each_victim(
        [&](SlotPosition /*slot*/, SubmitterId holder) { ++outcome_.submitters[holder].preempted_slots; });
  }

  const CycleInputs& inputs_;
  const accounting::GroupTree& tree_;
  const PoolResources& resources_;
  const SlotTable& table_;
  const QuotaLimits& limits_;
  Demand& demand_;
  classad::Evaluator& evaluator_;
  UsageTracker usage_;
  Outcome& outcome_;
};

// Real pools have a class for every hundred jobs or so. Far more than that makes a cycle slow.
void warn_of_many_classes(match::Matcher& matcher, Outcome& outcome, Warnings& warnings) {
  if (outcome.request_classes < 200 || outcome.request_classes * 10 < outcome.idle_jobs) return;
  outcome.divisive_attribute = matcher.most_divisive_attribute();
  if (!outcome.divisive_attribute.empty())
    warnings.add(fmt::format("few jobs are alike, which slows the cycle; they differ most in {}",
                             outcome.divisive_attribute));
}

}  // namespace

Outcome tally_partition(std::vector<Match> delivered, CycleParts& parts, UsageTracker usage,
                        std::vector<accounting::GroupFigures> groups) {
  Outcome outcome;
  outcome.matches = std::move(delivered);
  outcome.groups = std::move(groups);
  Tally{parts, std::move(usage), outcome}.run({});
  for (accounting::GroupFigures& group : outcome.groups) group.resources.clear();
  return outcome;
}

Outcome conclude(Plan plan, const Delivered& delivered, std::optional<std::vector<Rejection>> reasons,
                 CycleParts& parts, UsageTracker usage, std::vector<accounting::GroupFigures> groups) {
  assert(groups.size() == usage.tree().size() && "the fair share must take a round from the allocator");
  const std::vector<Rejection> undelivered = undelivered_jobs(plan.matches, delivered);
  restore_reservations(plan, delivered);

  Outcome outcome;
  outcome.matches = only_delivered(std::move(plan.matches), delivered);
  outcome.reservations = std::move(plan.reservations);
  outcome.waiting = std::move(plan.waiting);
  outcome.sharing = std::move(plan.sharing);
  outcome.groups = std::move(groups);
  outcome.passed_limits = parts.caps.passed_by_claims();
  Tally{parts, std::move(usage), outcome}.run(undelivered);
  if (reasons) {
    outcome.rejections = *std::move(reasons);
    outcome.rejections.insert(outcome.rejections.end(), undelivered.begin(), undelivered.end());
    if (!undelivered.empty()) sort_by_job(outcome.rejections);
  }

  outcome.slots = parts.table.totals().slots;
  for (const CycleParts* each : parts.in_force()) {
    outcome.trimmed_slots += each->table.totals().matchable_slots;
    outcome.candidate_slots += each->slots.all().size();
    std::ranges::move(each->limits.passed_by_claims(), std::back_inserter(outcome.passed_limits));
  }
  for (const Queue& queue : parts.inputs.pool.queues) outcome.idle_jobs += queue.idle_jobs;
  const auto classes_in = [](CycleParts* each) { return each->placer.matcher().classes(); };
  match::Matcher& busiest = std::ranges::max(parts.in_force(), {}, classes_in)->placer.matcher();
  outcome.request_classes = busiest.classes();
  warn_of_many_classes(busiest, outcome, parts.warnings);
  // These stand apart, since the warnings about a submitter's jobs may have filled the list.
  outcome.warnings = parts.allowances.warnings();
  std::ranges::copy(parts.warnings.list(), std::back_inserter(outcome.warnings));
  return outcome;
}

}  // namespace parley::cycle
