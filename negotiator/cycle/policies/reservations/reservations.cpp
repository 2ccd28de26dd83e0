#include "negotiator/cycle/policies/reservations/reservations.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace parley::cycle {
namespace {

using accounting::Waiter;

constexpr SearchTerms kFreeSlots{.free_only = true, .by_request = true};
/// A match with an offline slot starts no job, so it must not end a reservation.
constexpr SearchTerms kFreeAndAwake{.free_only = true, .by_request = true, .awake_only = true};

bool is_same_job(const Waiter& a, const Waiter& b) {
  return std::tie(a.schedd, a.cluster, a.proc) == std::tie(b.schedd, b.cluster, b.proc);
}

JobBatch take_out(IdleQueue& queue, const JobBatch& batch) {
  const JobBatch taken = batch;
  queue.batches.erase(queue.batches.begin() + (&batch - queue.batches.data()));
  return taken;
}

void put_back(IdleQueue& queue, const JobBatch& batch) {
  queue.batches.insert(std::ranges::lower_bound(queue.batches, batch.request, {}, &JobBatch::request), batch);
}

Backfill& add_backfill(Placer& placer, const MatchableSlots& slots, Demand& demand,
                       classad::Evaluator& evaluator) {
  auto rule = std::make_unique<Backfill>(slots, demand.dependencies(), evaluator);
  Backfill& added = *rule;
  placer.add_rule(std::move(rule));
  return added;
}

}  // namespace

Reservations::Reservations(const CycleInputs& inputs, const MatchableSlots& slots, Demand& demand,
                           const UsageTracker& usage, Books& books, Placer& placer, EmptyPool& empty_pool,
                           classad::Evaluator& evaluator, std::set<std::string> elsewhere)
    : knobs_{inputs.settings.policies.reservations},
      before_{inputs.ledger.waiting},
      elsewhere_{std::move(elsewhere)},
      now_{inputs.pool.now},
      slots_{slots},
      table_{slots.table()},
      demand_{demand},
      usage_{usage},
      books_{books},
      placer_{placer},
      empty_pool_{empty_pool},
      evaluator_{evaluator},
      backfill_{add_backfill(placer, slots, demand, evaluator)},
      outlooks_{table_, backfill_.forecast()} {}

void Reservations::before_sharing() {
  // All are in force before the first is reviewed, so that an older one's job cannot take a younger one's
  // room.
  std::multimap<std::int64_t, Held> by_age;
  for (const auto& [submitter, job] : before_) {
    if (auto held = resume(submitter, job)) hold(by_age.emplace(job.since, *std::move(held))->second);
  }
  for (auto& [since, held] : by_age) {
    release(held);
    if (review(held)) {
      hold(held_.emplace_back(std::move(held)));
    } else if (held.batch.jobs > 0) {
      put_back(*held.queue, held.batch);
    }
  }
  for (Held& candidate : find_candidates()) try_to_reserve(std::move(candidate));
}

std::optional<Reservations::Held> Reservations::resume(const std::string& submitter, const Waiter& job) {
  const std::span<IdleQueue> queues = demand_.queues();
  const auto name_of = [](const IdleQueue& each) {
    return std::tie(each.queue->submitter, each.queue->schedd);
  };
  const auto name = std::tie(submitter, job.schedd);
  const auto queue = std::ranges::lower_bound(queues, name, {}, name_of);
  if (job.slot.empty() || elsewhere_.contains(submitter) || queue == queues.end() || name_of(*queue) != name)
    return std::nullopt;
  const auto& requests = queue->queue->requests;
  const auto request = std::ranges::find_if(requests, [&](const ResourceRequest& each) {
    return each.cluster == job.cluster && each.proc == job.proc;
  });
  const JobBatch* batch = queue->isolate(static_cast<std::uint32_t>(request - requests.begin()));
  if (batch == nullptr || !qualifies(*queue, *batch)) return std::nullopt;

  Held held{job, &*queue, take_out(*queue, *batch)};
  held.load.amounts = demand_.request_of(*queue, held.batch);
  held.gain = {held.load, held.load};
  if (const auto slot = outlooks_.slot_named(job.slot)) move_to(held, *slot);
  return held;
}

bool Reservations::review(Held& held) {
  const SubmitterId submitter = held.queue->submitter;
  CurrentJob job = placer_.job_of(*held.queue, held.batch, usage_[submitter].group);
  const auto placement = placer_.seek_match(job, placer_.exact_limits(submitter), kFreeAndAwake).best;
  if (placement && !placement->deferred) {
    fulfilled_.push_back({placer_.matches_made(), describe(held)});
    placer_.place(job, held.batch, *placement);
    return false;
  }
  // A clock that was set back must not make it last longer.
  if (const std::int64_t jump = held.job.since - now_; jump > 0) {
    held.job.since -= jump;
    held.job.expires -= jump;
  }
  return now_ < held.job.expires && choose_slot(held) &&
         !placer_.passes_a_cap(held.queue->submitter, held.gain.of_group.amounts);
}

std::vector<Reservations::Held> Reservations::find_candidates() {
  std::vector<Held> candidates;
  for (IdleQueue& queue : demand_.queues()) {
    const auto before = before_.find(queue.queue->submitter);
    const bool is_known = before != before_.end();
    if ((is_known && !before->second.slot.empty()) || elsewhere_.contains(queue.queue->submitter)) continue;
    if (!candidates.empty() && candidates.back().queue->submitter == queue.submitter) continue;
    const auto batch = std::ranges::find_if(queue.batches, [&](const JobBatch& each) {
      // If an earlier partition has matched the job that a request names, the next has no name yet.
      return each.matched == 0 && qualifies(queue, each) && could_fit_partitionable_slot(queue, each);
    });
    if (batch == queue.batches.end()) continue;

    const ResourceRequest& first = queue.first_of(*batch);
    Waiter job{queue.queue->schedd, first.cluster, first.proc, now_};
    if (is_known && is_same_job(job, before->second)) job.since = std::min(job.since, before->second.since);
    candidates.push_back({job, &queue, *batch});
    waiting_[queue.queue->submitter] = job;
  }
  std::ranges::sort(candidates, {}, [&](const Held& each) {
    const Submitter& submitter = usage_[each.queue->submitter];
    return std::tie(each.job.since, submitter.priority, submitter.name);
  });
  return candidates;
}

void Reservations::try_to_reserve(Held held) {
  if (now_ - held.job.since < knobs_.delay || held_.size() + elsewhere_.size() >= knobs_.max) return;
  IdleQueue& queue = *held.queue;
  CurrentJob job = placer_.job_of(queue, held.batch);
  const SlotFound free = placer_.find(job, SubmitterLimits{}, kFreeSlots);
  if (free.best || free.refused_for_concurrency || free.out_of_steps) return;

  held.load.amounts = job.request;
  if (placer_.passes_a_cap(held.queue->submitter, job.request) || !choose_slot(held) ||
      placer_.exact_limits(queue.submitter).refusal(held.load.weight))
    return;
  held.job.since = now_;
  held.job.expires = now_ + knobs_.timeout;
  held.batch = take_out(queue, *queue.isolate(held.batch.request));
  hold(held_.emplace_back(std::move(held)));
}

bool Reservations::qualifies(const IdleQueue& queue, const JobBatch& batch) {
  const AdReader job{queue.first_of(batch).ad, evaluator_};
  return demand_.allowances().read(
      evaluator_, queue.position_of(batch), [&] { return job.passes(knobs_.requirements); }, false);
}

bool Reservations::could_fit_partitionable_slot(const IdleQueue& queue, const JobBatch& batch) {
  return !table_.parents().families().empty() &&
         SuitableSlots{empty_pool_, queue, batch, demand_.allowances()}.any(
             [&](SlotPosition slot) { return table_[slot].partitionable; });
}

const std::vector<bool>& Reservations::slots_that_suit(const Held& held) {
  SuitableSlots slots{empty_pool_, *held.queue, held.batch, demand_.allowances()};
  match::Key key = slots.likeness();
  if (const auto known = suitable_.find(key); known != suitable_.end()) return known->second;
  std::vector<bool> suits(table_.size());
  slots.any([&](SlotPosition slot) {
    suits[slot.value()] = table_[slot].partitionable;
    return false;
  });
  if (slots.is_cut_short()) key.clear();
  return suitable_[key] = std::move(suits);
}

bool Reservations::choose_slot(Held& held) {
  const Amounts& request = held.load.amounts;
  const std::vector<bool>& suits = slots_that_suit(held);
  if (demand_.allowances().is_spent(held.queue->position)) return false;
  std::optional<Outlook> best;
  const auto consider = [&](SlotPosition slot) {
    if (!suits[slot.value()] || backfill_.is_kept(slot)) return;
    const Gain gain = gain_on(slot, held.queue->submitter, request);
    Outlook outlook = outlooks_.on(slot, request, std::max(0.0, shortfall(request, gain.of_group.amounts)));
    outlook.is_a_move = slot != held.slot;
    if (!best || outlook < *best) best = outlook;
  };
  if (held.slot) consider(*held.slot);
  for (const Outlook& at_best : outlooks_.at_best(request)) {
    if (best && *best < at_best) break;
    consider(at_best.slot);
  }
  if (best) move_to(held, best->slot);
  return best.has_value();
}

void Reservations::move_to(Held& held, SlotPosition slot) const {
  held.slot = slot;
  held.job.slot = table_.name(slot);
  held.gain = gain_on(slot, held.queue->submitter, held.load.amounts);
  for (Load* load : {&held.load, &held.gain.of_submitter, &held.gain.of_group})
    load->weight = slots_.weight_on(slot, load->amounts);
}

Reservations::Gain Reservations::gain_on(SlotPosition slot, SubmitterId submitter,
                                         const Amounts& request) const {
  const GroupId group = usage_[submitter].group;
  // What is free, or held by others.
  Amounts beyond_submitter = table_[slot].amounts;
  Amounts beyond_group = beyond_submitter;
  for (const SlotPosition child : table_.parents().family_of(slot)->children) {
    const SlotTable::Entry& claim = table_[child];
    if (!claim.in_pool || claim.charged == submitter) continue;
    add(beyond_submitter, claim.amounts);
    // Submitters without a group have nothing in common.
    if (claim.charged == match::kNobody || group == accounting::kRoot || usage_[claim.charged].group != group)
      add(beyond_group, claim.amounts);
  }
  const auto up_to_request = [&](Amounts amounts) {
    std::ranges::transform(amounts, request, amounts.begin(), std::ranges::min);
    return Load{.amounts = std::move(amounts)};
  };
  return {up_to_request(std::move(beyond_submitter)), up_to_request(std::move(beyond_group))};
}

void Reservations::hold(const Held& held) {
  books_.keep(held.queue->submitter, held.slot, held.gain.of_submitter, held.gain.of_group, 1);
  if (held.slot) backfill_.keep(*held.slot, held.load.amounts, held.queue->name_of(held.batch));
}

void Reservations::release(const Held& held) {
  books_.keep(held.queue->submitter, held.slot, held.gain.of_submitter, held.gain.of_group, -1);
  if (held.slot) backfill_.release(*held.slot);
}

Reservation Reservations::describe(const Held& held) const {
  const Submitter& submitter = usage_[held.queue->submitter];
  return {.submitter = submitter.name,
          .group = usage_.tree()[submitter.group].name,
          .job = held.job,
          .start = std::nullopt,
          .weight = held.slot ? books_.pool_weight(*held.slot, held.load) : 0,
          .amounts = held.load.amounts};
}

void Reservations::after_sharing(Plan& plan) {
  plan.fulfilled = std::move(fulfilled_);
  plan.waiting = std::move(waiting_);
  for (const Held& held : held_) {
    Reservation& reservation = plan.reservations.emplace_back(describe(held));
    const ClaimForecast::Time start = reservation.start =
        backfill_.forecast().start_on(*held.slot, held.load.amounts);
    plan.waiting[reservation.submitter] = held.job;

    std::string prospect = "it is not known when its claims will end";
    if (start > now_) prospect = fmt::format("it will have room within {} s", *start - now_);
    if (start == now_)
      prospect = "it has room or is about to, unless a quota, ceiling or limit holds the job";
    demand_.set_aside(held.queue->rejection_of(
        held.batch, {.reason = Reason::awaits_reservation,
                     .subject = held.job.slot,
                     .sentence = fmt::format("{} is reserved for the job for up to {} s more; {}",
                                             held.job.slot, held.job.expires - now_, prospect)}));
  }
}

}  // namespace parley::cycle
