#include "negotiator/pool/live/deliveries.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "negotiator/ads/job_ad.hpp"
#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/pool/live/pending_matches.hpp"

namespace parley::pool {
namespace {

using classad::Value;

// A victim is given up by its present claim, whose id only its parent advertises.
std::string victim_claim_ids(const LiveSlot& parent, const cycle::Match& match, const LiveSlots& slots) {
  const classad::Expr* names = parent.wire.ad.find(attr::kChildName);
  const auto* children = names != nullptr ? names->as<classad::ListExpr>() : nullptr;
  std::string ids;
  for (std::size_t i = 0;
       children != nullptr && i < std::min(children->items.size(), parent.child_claim_ids.size()); ++i) {
    const auto* name = children->items[i]->as<classad::Literal>();
    const auto is_named = [&](cycle::SlotPosition victim) {
      return name != nullptr && name->value.text() == slots[victim].name;
    };
    if (std::ranges::any_of(match.victims, is_named)) ids.append(" ").append(parent.child_claim_ids[i]);
  }
  // A schedd passes on only the ids that a blank follows.
  return ids + " ";
}

std::vector<std::string> added_lines(const cycle::Match& match, const cycle::ResourceRequest& request,
                                     const cycle::CycleSettings& settings) {
  std::vector<std::string> lines{wire_line("_condor_RESOURCE_CLUSTER", Value::integer(request.cluster)),
                                 wire_line("_condor_RESOURCE_PROC", Value::integer(request.proc))};
  const bool regrouped =
      cycle::is_regrouping(settings.in_force(match.partition).groups, match.negotiating_group);
  if (settings.has_groups())
    lines.push_back(wire_line("RemoteGroup", Value::string(settings.groups[match.group].name)));
  lines.push_back(
      wire_line("RemoteNegotiatingGroup", Value::string(settings.groups[match.negotiating_group].name)));
  lines.push_back(wire_line("RemoteAutoregroup", Value::boolean(regrouped)));
  if (!match.concurrency_limits.empty())
    lines.push_back(wire_line("MatchedConcurrencyLimits", Value::string(match.concurrency_limits)));
  for (const auto& [name, expr] : settings.match_expressions) lines.push_back(wire_line(name, *expr));
  return lines;
}

class DeliveryWriter {
 public:
  DeliveryWriter(const cycle::Plan& plan, const cycle::Snapshot& snapshot,
                 const cycle::CycleSettings& settings, const GrantSettings& knobs, const LiveSlots& slots,
                 std::int64_t now)
      : result{.by_queue = std::vector<Delivery>(snapshot.queues.size()), .offers = {}},
        plan_{plan},
        snapshot_{snapshot},
        settings_{settings},
        slots_{slots},
        now_{now},
        expires_{now + knobs.match_timeout},
        grants_{plan, snapshot, settings, knobs, now},
        ids_spent_(slots.size()) {}

  /// `matches` share a claim id. The schedd is told of the first.
  Offer& add_offer(std::vector<std::size_t> matches) {
    const cycle::Match& first = plan_.matches[matches.front()];
    const LiveSlot& slot = slots_[first.slot];
    const std::string id = slot.is_offline ? "null" : slot.claim_ids.at(ids_spent_[first.slot]++);
    auto& of_queue = result.by_queue[first.queue].matches;
    Offer& offer = result.offers.emplace_back(Offer{std::move(matches), first.queue, of_queue.size(), {}});
    of_queue.push_back(
        {&slot.wire, first.victims.empty() ? id : id + victim_claim_ids(slot, first, slots_),
         added_lines(first, snapshot_.queues[first.queue].requests[first.request], settings_)});
    if (slot.is_offline) return offer;
    const std::string digest = claim_digest(id);
    for (const std::size_t i : offer.matches) offer.pending.push_back(as_pending(plan_.matches[i], digest));
    return offer;
  }

  void add_grant(const cycle::Grant& grant) {
    Offer& offer = add_offer(grant.matches);
    // The schedd drops a match with an offline slot, so there is nothing to bound.
    if (offer.pending.empty()) return;
    const GrantTerms terms = grants_.terms_of(grant);
    std::ranges::move(grant_lines(terms),
                      std::back_inserter(result.by_queue[offer.queue].matches.back().added_lines));
    if (!plan_.matches[grant.matches.front()].shares_claim) return;

    offer.max_cores = grant.max_cores;
    const GrantWriter::Deadlines deadlines = grants_.deadlines_of(snapshot_.queues[offer.queue]);
    std::int64_t number = 0;
    double cost = 0;
    for (accounting::PendingMatch& pending : offer.pending) {
      pending.claim_number = ++number;
      pending.claims_since = terms.baseline.claims_since;
      pending.starts_until = deadlines.starts_until;
      pending.fills_until = offer.pending.size() > 1 ? deadlines.fills_until : 0;
      cost += pending.weight;
    }
    offer.pending.back().slack = grant.max_cores.value_or(cost) - cost;
  }

  Deliveries result;

 private:
  accounting::PendingMatch as_pending(const cycle::Match& match, const std::string& digest) {
    const cycle::Queue& queue = snapshot_.queues[match.queue];
    const LiveSlot& slot = slots_[match.slot];
    accounting::PendingMatch pending{
        .slot = slot.name,
        .startd = slot.startd,
        .claim_digest = digest,
        .submitter = queue.submitter,
        .weight = match.cost,
        .concurrency_limits = match.concurrency_limits,
        .same_holder = match.victims.empty() && match.preempts == queue.submitter,
        .expires = expires_};
    if (SlotAd{slot.wire.ad, evaluator_}.is_partitionable()) {
      pending.claims_since = grants_.baseline_of(slot.wire.ad).claims_since;
      pending.starts_until = now_;
    }
    for (std::size_t i = 0; i < match.amounts.size(); ++i)
      pending.amounts[plan_.resources[i]] = match.amounts[i];
    pending.spread_set =
        AdReader{queue.requests[match.request].ad, evaluator_}.text(attr::kSpreadSet).value_or("");
    return pending;
  }

  const cycle::Plan& plan_;
  const cycle::Snapshot& snapshot_;
  const cycle::CycleSettings& settings_;
  const LiveSlots& slots_;
  std::int64_t now_;
  std::int64_t expires_;
  GrantWriter grants_;
  IndexedVector<cycle::SlotPosition, std::uint32_t> ids_spent_;
  classad::Evaluator evaluator_;
};

}  // namespace

Deliveries deliveries_of(const cycle::Plan& plan, const cycle::Snapshot& snapshot,
                         const cycle::CycleSettings& settings, const GrantSettings& knobs,
                         const LiveSlots& slots, std::int64_t now) {
  DeliveryWriter writer{plan, snapshot, settings, knobs, slots, now};
  for (std::size_t i = 0; i < plan.matches.size(); ++i) {
    if (!snapshot.queues[plan.matches[i].queue].takes_grants) writer.add_offer({i});
  }
  for (const cycle::Grant& grant : plan.grants) writer.add_grant(grant);
  return std::move(writer.result);
}

std::vector<Delivery> deliveries_of(std::span<const cycle::Rejection> reasons,
                                    const cycle::Snapshot& snapshot) {
  std::vector<Delivery> by_queue(snapshot.queues.size());
  classad::Evaluator evaluator;
  for (const cycle::Rejection& rejection : reasons) {
    // The schedd files the reason under the job that heads the request, which in that case has a slot.
    if (rejection.matched > 0) continue;
    const cycle::ResourceRequest& request = snapshot.queues[rejection.queue].requests[rejection.request];
    std::string reason = sentence_of(rejection);
    std::ranges::replace(reason, '|', '/');
    const auto autocluster = JobAd{request.ad, evaluator}.autocluster();
    by_queue[rejection.queue].rejections.push_back(
        fmt::format("{} |{}|{}.{}|", reason, autocluster, request.cluster, request.proc));
  }
  return by_queue;
}

}  // namespace parley::pool
