#include "negotiator/cycle/why/trials.hpp"

#include <algorithm>

#include "negotiator/cycle/model/job_weigher.hpp"
#include "negotiator/cycle/why/attribute_edits.hpp"
#include "negotiator/cycle/why/job_edits.hpp"

namespace parley::cycle {
namespace {

// Some seconds of work. An ad costs a cycle about as much as this many steps of evaluation.
constexpr std::uint64_t kMaxSteps = 300'000'000;
constexpr std::uint64_t kStepsPerAd = 200;
constexpr std::uint64_t kStepsPerCycle = 200'000;

/// The inputs of a cycle, changed. In them the job is a request of its own.
class Inputs {
 public:
  Inputs(const DecidedCycle& cycle, JobPlace place, const Variant& variant)
      : pool{cycle.pool},
        settings{cycle.parts.inputs.settings},
        ledger{cycle.parts.inputs.ledger},
        job{place},
        cycle_{cycle} {
    set_job_apart();
    edit_job(variant);
    for (const Change& change : variant.changes) apply(change);
    if (variant.is_alone) remove_other_jobs();
    bring_back(variant.lifted);
    for (const Reason reason : variant.lifted) lift(reason);
  }

  Snapshot pool;
  CycleSettings settings;
  accounting::Ledger ledger;
  JobPlace job;

 private:
  Queue& queue() { return pool.queues[job.queue]; }
  ResourceRequest& request() { return queue().requests[job.request]; }

  double weight_of_job() {
    classad::Evaluator evaluator{settings.environment(pool.now)};
    return std::trunc(JobWeigher{settings, evaluator}.weigh(request().ad)) * request().count;
  }

  void set_job_apart() {
    const ResourceRequest whole = request();
    if (whole.nodes > 0) return;
    auto& requests = queue().requests;
    const auto insert = [&](std::uint32_t position, std::uint32_t count) {
      requests.insert(requests.begin() + position, whole)->count = count;
    };
    request().count = 1;
    if (const std::uint32_t behind = whole.count - job.offset - 1; behind > 0)
      insert(job.request + 1, behind);
    if (job.offset > 0) insert(job.request++, std::exchange(job.offset, 0));
  }

  void edit_job(const Variant& variant) {
    std::vector<Change> changes = variant.changes;
    if (variant.lifted.contains(Reason::spread)) changes.push_back(removal_of(attr::kSpreadBy.spelling()));
    const classad::Ad& edited = editor_.edited(request().ad, changes);
    if (edited.layout().names().empty()) return;
    const double before = weight_of_job();
    request().ad = editor_.flattened(edited);
    queue().idle_weight += weight_of_job() - before;
  }

  accounting::Account& account(const std::string& submitter) {
    return ledger.submitters[submitter] = account_of(ledger, submitter, settings.groups, settings.priorities);
  }

  CycleSettings& settings_of(std::string_view partition) {
    const auto found = std::ranges::find(settings.partitions, partition, &Partition::name);
    return found != settings.partitions.end() ? found->settings : settings;
  }

  /// Each partition has a copy of what holds in the whole pool.
  void everywhere(const auto& change) {
    change(settings);
    for (Partition& partition : settings.partitions) change(partition.settings);
  }

  void apply(const Change& change) {
    const auto amount = static_cast<double>(change.amount);
    switch (change.kind) {
      case Change::Kind::attribute:
      case Change::Kind::number:
      case Change::Kind::request:
        break;
      case Change::Kind::first_in_queue: {
        const auto first = queue().requests.begin();
        std::rotate(first, first + job.request, first + job.request + 1);
        job.request = 0;
        break;
      }
      case Change::Kind::quota:
        settings_of(change.partition)
            .groups.set_static_quota(settings.groups.find(change.subject).value(), amount);
        break;
      case Change::Kind::cap:
        for (Cap& cap : settings.caps) {
          if (cap.group == settings.groups.find(change.subject) &&
              ascii::iequals(cap.resource, change.resource))
            cap.max = amount;
        }
        break;
      case Change::Kind::ceiling:
        account(change.subject).ceiling = change.amount;
        break;
      case Change::Kind::concurrency_limit:
        everywhere([&](CycleSettings& each) { each.concurrency.set(change.subject, amount); });
        break;
      case Change::Kind::priority_factor:
        account(change.subject).factor = amount;
        break;
    }
  }

  void remove_other_jobs() {
    const ResourceRequest own = request();
    const double weight = weight_of_job();
    for (Queue& each : pool.queues) {
      each.requests.clear();
      each.idle_jobs = 0;
      each.idle_weight = 0;
    }
    queue().requests = {own};
    queue().idle_jobs = own.count;
    queue().idle_weight = weight;
    job.request = 0;
  }

  void bring_back(const std::set<Reason>& lifted) {
    std::map<SlotPosition, classad::Ad> back;
    for (const auto& [absence, absentees] : cycle_.prospects.absent()) {
      if (!lifted.contains(absence) || absence == Reason::slot_constraint || absence == Reason::shutting_down)
        continue;
      const AdvertisedSlots slots = absentees.pool->slots();
      for (const SlotPosition slot : slots.indexes())
        back.emplace(absentees.pool->source_of(slot), slots[slot].ad);
    }
    if (back.empty()) return;
    IndexedVector<SlotPosition, AdvertisedSlot> slots;
    IndexedVector<SlotPosition, SlotPosition> moved_to;
    for (const SlotPosition slot : pool.slots.indexes()) {
      moved_to.emplace_back(slots.size());
      const auto found = back.find(cycle_.parts.table.parents().parent_or_self(slot));
      if (found == back.end()) slots.push_back(pool.slots[slot]);
      if (found != back.end() && found->first == slot) slots.push_back({found->second});
    }
    pool.slots = std::move(slots);
    std::erase_if(pool.pending, [&](const PendingClaim& claim) {
      return back.contains(cycle_.parts.table.parents().parent_or_self(claim.slot));
    });
    for (PendingClaim& claim : pool.pending) claim.slot = moved_to[claim.slot];
    for (Queue& each : pool.queues) each.rounded_costs.clear();
  }

  void empty_the_pool() {
    const AdvertisedSlots slots = emptied_.emplace(PoolView{pool}, settings).view().slots;
    // The emptied ads lie over the former ones.
    former_slots_ = std::exchange(pool.slots, {slots.begin(), slots.end()});
    for (const SlotPosition slot : pool.slots.indexes()) {
      // An offline slot stays away from an emptied pool, but a cycle matches it.
      if (pool.slots[slot].claims) pool.slots[slot].claims = former_slots_[emptied_->source_of(slot)].claims;
    }
    pool.pending.clear();
    pool.set_members.clear();
    for (Queue& each : pool.queues) {
      each.running_jobs = 0;
      each.running_weight = 0;
      each.rounded_costs.clear();
    }
  }

  void release_partitionable_slots() {
    const classad::Ad released = classad::AdBuilder{arena_}
                                     .set(attr::kRemoteScheddName.spelling(), classad::Value::undefined())
                                     .build();
    for (AdvertisedSlot& slot : pool.slots) slot.ad = released.over(&arena_.make<classad::Ad>(slot.ad));
  }

  void lift(Reason reason) {
    switch (reason) {
      case Reason::excluded:
        settings.job_constraint = settings.submitter_constraint = nullptr;
        for (Partition& each : settings.partitions) each.job_constraint = each.submitter_constraint = nullptr;
        queue().skips_matchmaking = false;
        break;
      case Reason::slot_constraint:
        everywhere([](CycleSettings& each) { each.slot_constraint = nullptr; });
        break;
      case Reason::shutting_down:
        everywhere([](CycleSettings& each) { each.shutdown_threshold = nullptr; });
        break;
      case Reason::other_schedd:
        release_partitionable_slots();
        break;
      case Reason::address_family:
        queue().families = AddressFamilies::both;
        break;
      case Reason::job_prio:
        everywhere([](CycleSettings& each) { each.global_job_prios = false; });
        break;
      case Reason::pool_busy:
        empty_the_pool();
        break;
      case Reason::one_match_a_cycle:
        pool.carve_plain_slots = true;
        for (AdvertisedSlot& slot : pool.slots) slot.first_call.reset();
        for (const PendingClaim& claim : pool.pending) pool.slots[claim.slot].claims.reset();
        break;
      case Reason::group_quota:
        everywhere([](CycleSettings& each) {
          each.groups = {};
          each.caps.clear();
        });
        break;
      case Reason::awaits_reservation:
      case Reason::reserved_for_other:
        everywhere([](CycleSettings& each) { each.policies.reservations.requirements = nullptr; });
        break;
      default:
        break;
    }
  }

  const DecidedCycle& cycle_;
  JobEditor editor_;
  classad::Arena arena_;
  std::optional<EmptiedSlots> emptied_;
  IndexedVector<SlotPosition, AdvertisedSlot> former_slots_;
};

}  // namespace

std::optional<Replayed> Trials::run(const Variant& variant, bool with_reason) {
  ran_out_ = steps_ > kMaxSteps;
  if (ran_out_) return std::nullopt;
  const Inputs inputs{cycle_, job_, variant};
  Replayed result = cycle_.replay(inputs.pool, inputs.settings, inputs.ledger, inputs.job, with_reason);
  steps_ += kStepsPerCycle + result.steps +
            (kStepsPerAd * (inputs.pool.slots.size() +
                            (inputs.settings.groups.size() * inputs.settings.in_force().size())));
  for (const Queue& queue : inputs.pool.queues) steps_ += kStepsPerAd / 10 * queue.requests.size();
  known_[variant] = result.starts;
  return result;
}

std::optional<bool> Trials::starts(const Variant& variant) {
  if (const auto found = known_.find(variant); found != known_.end()) return found->second;
  const auto result = run(variant, false);
  return result ? std::optional{result->starts} : std::nullopt;
}

}  // namespace parley::cycle
