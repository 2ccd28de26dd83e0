#include "negotiator/pool/live/deliveries.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "negotiator/ads/job_ad.hpp"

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
  const bool regrouped = cycle::is_regrouping(settings.groups, match.negotiating_group);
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

}  // namespace

std::vector<Delivery> deliveries_of(const cycle::Plan& plan, std::span<const cycle::Rejection> reasons,
                                    const cycle::Snapshot& snapshot, const cycle::CycleSettings& settings,
                                    const LiveSlots& slots) {
  std::vector<Delivery> deliveries(snapshot.queues.size());
  IndexedVector<cycle::SlotPosition, std::uint32_t> ids_spent(slots.size());
  for (const cycle::Match& match : plan.matches) {
    const LiveSlot& slot = slots[match.slot];
    std::string ids = slot.claim_ids.at(ids_spent[match.slot]++);
    if (!match.victims.empty()) ids += victim_claim_ids(slot, match, slots);
    const cycle::ResourceRequest& request = snapshot.queues[match.queue].requests[match.request];
    deliveries[match.queue].matches.push_back(
        {&slot.wire, std::move(ids), added_lines(match, request, settings)});
  }

  classad::Evaluator evaluator;
  for (const cycle::Rejection& rejection : reasons) {
    // The schedd files the reason under the job that heads the request, which in that case has a slot.
    if (rejection.matched > 0) continue;
    const cycle::ResourceRequest& request = snapshot.queues[rejection.queue].requests[rejection.request];
    std::string reason = sentence_of(rejection);
    std::ranges::replace(reason, '|', '/');
    const auto autocluster = JobAd{request.ad, evaluator}.autocluster();
    deliveries[rejection.queue].rejections.push_back(
        fmt::format("{} |{}|{}.{}|", reason, autocluster, request.cluster, request.proc));
  }
  return deliveries;
}

}  // namespace parley::pool
