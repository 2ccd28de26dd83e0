#include "negotiator/cycle/why/job_explanation.hpp"

#include <algorithm>
#include <cassert>

#include "negotiator/cycle/model/wording.hpp"
#include "negotiator/cycle/why/full_limits.hpp"
#include "negotiator/cycle/why/funnel.hpp"
#include "negotiator/cycle/why/job_notes.hpp"
#include "negotiator/cycle/why/remedies.hpp"

namespace parley::cycle {
namespace {

/// Each takes a cycle to find.
constexpr int kMaxHiddenObstacles = 6;

Obstacle obstacle_of(const Rejection& rejection) {
  Obstacle obstacle{code_of(rejection.reason), rejection.subject, sentence_of(rejection)};
  if (rejection.cost == 0 || rejection.reason == Reason::pool_busy || !rejection.sentence.empty())
    return obstacle;
  obstacle.figures = {{"limit", rejection.limit}, {"needed", rejection.cost}};
  for (const auto& [name, amount] : figures_of(rejection.held)) obstacle.figures.emplace(name, amount);
  return obstacle;
}

Obstacle absence_of(Reason absence, std::size_t slots) {
  return {code_of(absence),
          "",
          fmt::format("{} that would suit the job {} {}", count_text(slots, "slot"),
                      slots == 1 ? "is" : "are", state_of(absence)),
          {{"slots", slots}}};
}

class JobExplainer {
 public:
  JobExplainer(const DecidedCycle& cycle, JobPlace job, const Rejection& rejection)
      : cycle_{cycle},
        job_{job},
        rejection_{rejection},
        probe_{cycle.parts, {job.queue, job.request}},
        prospects_{cycle.prospects, probe_},
        mismatches_{probe_, slots_in_funnel(prospects_)},
        trials_{cycle, job} {}

  JobExplanation run() && {
    result_.funnel = funnel_to_suitable(prospects_, mismatches_);
    if (rejection_.reason == Reason::excluded) add(rejection_, obstacle_of(rejection_));
    if (!prospects_.suitable.empty()) {
      name_room_and_limits();
    } else if (!prospects_.suitable_but_absent.empty()) {
      name_absences();
    } else {
      name_mismatches();
    }
    // The cycle has the last word, should the two ways of looking differ.
    if (held_by_.empty() || held_by_.front().reason != rejection_.reason) {
      held_by_.insert(held_by_.begin(), rejection_);
      result_.obstacles.insert(result_.obstacles.begin(), obstacle_of(rejection_));
    }
    result_.detail = result_.obstacles.front().detail;
    if (rejection_.reason == Reason::never_fits && result_.detail != sentence_of(rejection_))
      result_.detail = fmt::format("{}; {}", sentence_of(rejection_), result_.detail);

    if (!needs_edit_ || !needed_.empty()) name_hidden_obstacles();
    suggest_remedies(cycle_, job_, trials_, held_by_, needed_, edits_for_room(), result_);
    if (trials_.ran_out())
      result_.notes.emplace_back(
          "The pool is too large to try every change, so more may hold the job, or help it");
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool is_named(const Rejection& rejection) const {
    return std::ranges::any_of(held_by_, [&](const Rejection& each) {
      return each.reason == rejection.reason &&
             (std::tie(each.subject, each.group, each.partition) ==
                  std::tie(rejection.subject, rejection.group, rejection.partition) ||
              !lever_for(each, cycle_, job_));
    });
  }

  void add(const Rejection& rejection, Obstacle obstacle) {
    if (is_named(rejection)) return;
    held_by_.push_back(rejection);
    result_.obstacles.push_back(std::move(obstacle));
  }

  void add_full_limits(const SlotList& slots) {
    for (const Rejection& limit : full_limits(cycle_, job_, probe_, slots)) add(limit, obstacle_of(limit));
  }

  /// The suitable slots, less those of partitions whose constraints leave the job out. Each of these is a
  /// step.
  SlotList leave_out_excluding() {
    SlotList left = prospects_.suitable;
    for (CycleParts* partition : cycle_.parts.partitions) {
      const auto is_there = [&](const match::Slot* slot) {
        return &cycle_.parts.holding(cycle_.prospects.source_of(*slot)) == partition;
      };
      const auto exclusion = partition->exclusion({job_.queue, job_.request});
      if (exclusion && std::erase_if(left, is_there) > 0)
        result_.funnel.push_back({"pool", exclusion->subject, left.size()});
    }
    return left;
  }

  void name_room_and_limits() {
    const SlotList admitting =
        rejection_.reason == Reason::excluded ? prospects_.suitable : leave_out_excluding();
    const Room room{cycle_, probe_, admitting};
    add_room_and_limits(cycle_, probe_, room, rejection_, result_.funnel);
    add(rejection_, rejection_.reason == Reason::pool_busy ? room.busy() : obstacle_of(rejection_));
    if (rejection_.reason == Reason::one_match_a_cycle && rejection_.sentence.empty())
      result_.obstacles.back().figures = {{"slots", room.closed}};
    add_full_limits(admitting);
    name_partitions();
    if (rejection_.reason == Reason::pool_busy) note_orphans();
    for (const auto& [absence, slots] : prospects_.suitable_but_absent)
      result_.notes.push_back(absence_of(absence, slots.size()).detail);
  }

  void name_partitions() {
    if (cycle_.parts.partitions.empty()) return;
    const auto queues = cycle_.parts.demand.queues();
    const auto queue = std::ranges::find(queues, job_.queue, &IdleQueue::position);
    // Only a job that is still in a batch has been offered to every partition.
    const auto is_set_aside = [&](const Rejection& each) {
      return std::tie(each.queue, each.request, each.matched) ==
             std::tie(rejection_.queue, rejection_.request, rejection_.matched);
    };
    if (std::ranges::any_of(cycle_.parts.demand.jobs_set_aside(), is_set_aside)) return;
    std::map<std::string, std::size_t> suitable;
    for (const match::Slot* slot : prospects_.suitable)
      ++suitable[cycle_.parts.holding(cycle_.prospects.source_of(*slot)).partition_name()];
    const JobBatch batch = cycle_.parts.demand.first_job_of(*queue, job_.request);
    for (Rejection& there : cycle_.reasons_by_partition(*queue, batch)) {
      const std::string name = std::exchange(there.partition, "");
      if (!suitable.contains(name)) continue;
      const std::string detail = there.reason != Reason::pool_busy
                                     ? sentence_of(there)
                                     : fmt::format("of {} that would suit the job, none is open to it now",
                                                   count_text(suitable[name], "slot"));
      result_.partitions.push_back({name, code_of(there.reason), detail});
    }
  }

  void name_absences() {
    for (const auto& [absence, slots] : prospects_.suitable_but_absent) {
      const bool has_own_words = absence == rejection_.reason && !rejection_.sentence.empty();
      Obstacle obstacle = absence_of(absence, slots.size());
      if (has_own_words) obstacle.detail = rejection_.sentence;
      add({.reason = absence}, std::move(obstacle));
    }
    add_full_limits(prospects_.suitable_but_absent.begin()->second);
    needed_ = job_edits(probe_, prospects_.present, prospects_.present, mismatches_);
  }

  void note_orphans() {
    if (auto note = note_on_orphans(cycle_, prospects_.present)) result_.notes.push_back(*std::move(note));
  }

  void name_mismatches() {
    needs_edit_ = true;
    std::ranges::move(notes_on_ad(probe_, cycle_.pool.now), std::back_inserter(result_.notes));
    note_orphans();
    const std::vector<Obstacle> obstacles = mismatches_.obstacles();
    if (!obstacles.empty()) held_by_.push_back({.reason = Reason::never_fits});
    result_.obstacles.insert(result_.obstacles.end(), obstacles.begin(), obstacles.end());
    needed_ = job_edits(probe_, prospects_.present, prospects_.present, mismatches_);
    if (needed_.empty()) return;
    // The limits are those that the job would meet on the slots that it then fits, but as it is now.
    JobEditor editor;
    const auto is_request = [](const Change& change) { return change.kind == Change::Kind::request; };
    if (std::ranges::none_of(needed_.front().changes, is_request))
      add_full_limits(
          probe_.fitting(prospects_.present, editor.edited(probe_.job(), needed_.front().changes)));
  }

  std::vector<JobEdit> edits_for_room() {
    const auto is_about_room = [](const Rejection& each) { return each.reason == Reason::pool_busy; };
    if (std::ranges::none_of(held_by_, is_about_room)) return {};
    SlotList free = open_slots(cycle_.parts);
    std::erase_if(free, [&](const match::Slot* slot) {
      return slot->occupant != match::kNobody || probe_.bar_to(*slot);
    });
    return job_edits(probe_, free, prospects_.present, Mismatches{probe_, free});
  }

  [[nodiscard]] Variant all_lifted(bool is_alone) const {
    Variant variant{.changes = needs_edit_ ? needed_.front().changes : std::vector<Change>{},
                    .is_alone = is_alone};
    for (const Rejection& rejection : held_by_) {
      if (const auto lever = lever_for(rejection, cycle_, job_)) {
        variant.changes.push_back(lever->change);
      } else {
        variant.lifted.insert(rejection.reason);
      }
    }
    return variant;
  }

  /// Lifts what is named and runs the cycle again, until the job starts. It does so first without the other
  /// idle jobs, since a limit that only they would fill is not what holds this one.
  void name_hidden_obstacles() {
    if (trials_.starts(all_lifted(false)) != false) return;
    for (int hidden = 0;; ++hidden) {
      const auto alone = trials_.run(all_lifted(true), true);
      if (!alone) return;
      if (alone->starts) break;
      const auto next =
          alone->reason && hidden < kMaxHiddenObstacles ? unnamed_cause_of(*alone->reason) : std::nullopt;
      if (!next) {
        result_.notes.push_back(
            "Something more holds the job, since it did not start in a trial with all this lifted" +
            (alone->reason ? ": " + sentence_of(*alone->reason) : ""));
        return;
      }
      add(*next, {.reason = code_of(next->reason),
                  .subject = next->subject,
                  .detail = sentence_of(*next),
                  .is_hidden = true});
    }
    if (trials_.starts(all_lifted(false)) == false) result_.obstacles.push_back(jobs_ahead());
  }

  /// If a group's quota is ample and still allows too little, the group above it has too little to give.
  [[nodiscard]] std::optional<Rejection> unnamed_cause_of(Rejection rejection) const {
    const accounting::GroupTree& tree = cycle_.parts.usage.tree();
    while (is_named(rejection)) {
      const auto group =
          rejection.reason == Reason::group_quota ? tree.find(rejection.subject) : std::nullopt;
      if (!group || tree[*group].parent == accounting::kRoot) return std::nullopt;
      const GroupId parent = tree[*group].parent;
      rejection.subject = tree[parent].name;
      rejection.sentence =
          fmt::format("group {} can have no more than its parent {} hands down from a quota of {}",
                      tree[*group].name, rejection.subject,
                      figure_text(cycle_.parts.named(rejection.partition).limits.quotas()[parent].subtree));
    }
    return rejection;
  }

  [[nodiscard]] Obstacle jobs_ahead() const {
    std::uint64_t own = job_.offset;
    for (const ResourceRequest& request :
         std::span{cycle_.pool.queues[job_.queue].requests}.first(job_.request))
      own += request.count;
    return {"jobs_ahead",
            "",
            own == 0 ? "other idle jobs have their turns first, and would take what it needs"
                     : fmt::format("other idle jobs have their turns first, and would take what it needs; "
                                   "its own queue has {} before it",
                                   count_text(own, "job")),
            {{"in_own_queue", own}}};
  }

  const DecidedCycle& cycle_;
  JobPlace job_;
  const Rejection& rejection_;
  JobProbe probe_;
  JobProspects prospects_;
  Mismatches mismatches_;
  Trials trials_;
  std::vector<Rejection> held_by_;
  bool needs_edit_ = false;      ///< No slot would suit the job as it is, not even an absent one.
  std::vector<JobEdit> needed_;  ///< After any of these a present slot would.
  JobExplanation result_{code_of(rejection_.reason), ""};
};

JobExplanation explain_match(const CycleParts& parts, const Match& match) {
  const std::string slot = parts.table.name(match.slot);
  if (!parts.table.read(match.slot).is_offline()) {
    JobExplanation matched{"matched", match_sentence(slot, match.preempts)};
    if (!parts.partitions.empty())
      matched.partitions.push_back(
          {parts.holding(match.slot).partition_name(), matched.reason, matched.detail});
    return matched;
  }
  const std::string detail = offline_match_sentence(slot);
  return {code_of(Reason::offline), detail, {{code_of(Reason::offline), slot, detail}}};
}

JobExplanation explain_request(const DecidedCycle& cycle, JobPlace job) {
  const auto [match, rejection] = verdict_on(job, cycle.parts.inputs.pool, cycle.plan, cycle.rejections);
  if (match != nullptr) return explain_match(cycle.parts, *match);
  assert(rejection != nullptr);
  if (rejection->reason == Reason::evaluation_limit || rejection->reason == Reason::no_slots)
    return {code_of(rejection->reason), sentence_of(*rejection), {obstacle_of(*rejection)}};
  return JobExplainer{cycle, job, *rejection}.run();
}

/// Its procs start together, so the first that lacks a slot speaks for all.
JobExplanation explain_parallel_job(const DecidedCycle& cycle, JobPlace job) {
  const auto& requests = cycle.pool.queues[job.queue].requests;
  const ResourceRequest& asked = requests[job.request];
  const auto matches = std::ranges::count_if(cycle.plan.matches, [&](const Match& each) {
    return each.queue == job.queue && requests[each.request].cluster == asked.cluster;
  });
  const std::string need = fmt::format("the parallel job needs {} at once", count_text(asked.nodes, "slot"));
  for (JobPlace proc{job.queue}; proc.request < requests.size(); ++proc.request) {
    if (requests[proc.request].cluster != asked.cluster) continue;
    JobExplanation explanation = explain_request(cycle, proc);
    if (explanation.reason == "matched") continue;
    explanation.detail =
        fmt::format("{}, and this cycle finds {}; as to the next, {}", need, matches, explanation.detail);
    return explanation;
  }
  return {"matched", need + ", and has them all with this cycle's matches"};
}

}  // namespace

JobExplanation explain_job(const DecidedCycle& cycle, JobPlace job) {
  const bool is_parallel = cycle.pool.queues[job.queue].requests[job.request].nodes > 0;
  return is_parallel ? explain_parallel_job(cycle, job) : explain_request(cycle, job);
}

}  // namespace parley::cycle
