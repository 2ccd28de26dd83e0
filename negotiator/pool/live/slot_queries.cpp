#include "negotiator/pool/live/slot_queries.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "classad/formats/unreadable.hpp"
#include "classad/print.hpp"
#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/cedar/wire/commands.hpp"

namespace parley::pool {
namespace {

/// What it takes to drop a slot, and those of its children that have gone.
constexpr std::string_view kOfLeftOut =
    R"("Name StartdIpAddr LastHeardFrom PartitionableSlot NumDynamicSlots ChildName")";

std::string requirements_of(const SlotSelection& selection) {
  std::vector<std::string> terms;
  if (selection.since) terms.push_back(fmt::format("(LastHeardFrom < {}) =!= true", *selection.since));
  // A record is a hash table, where a list would be searched anew for each slot.
  if (!selection.names.empty())
    terms.push_back(fmt::format("[ '{}' = true ][Name] =?= true", fmt::join(selection.names, "' = true; '")));
  return fmt::format("{}", fmt::join(terms, " || "));
}

/// Any of the texts may be empty.
Query slot_query(int command, std::string_view selection, std::string_view constraint,
                 std::string_view projection) {
  Query query{command, "Machine"};
  if (!selection.empty() && !constraint.empty()) {
    query.lines.push_back(fmt::format("Requirements = ({}) && ({})", selection, constraint));
  } else if (!selection.empty() || !constraint.empty()) {
    query.lines.push_back(fmt::format("Requirements = {}{}", selection, constraint));
  }
  if (!projection.empty()) query.lines.push_back(fmt::format("Projection = {}", projection));
  return query;
}

SlotClaims claims_in(const Secrets& secrets) {
  SlotClaims claims;
  const std::string list = secrets.string("ClaimIdList");
  for (const std::string_view id : ascii::items(list, " ")) claims.claim_ids.emplace_back(id);
  for (const auto* name : {"ClaimId", "Capability"}) {
    if (!claims.claim_ids.empty()) break;
    if (std::string id = secrets.string(name); !id.empty()) claims.claim_ids.push_back(std::move(id));
  }
  claims.child_claim_ids = secrets.strings("ChildClaimIds");
  return claims;
}

}  // namespace

bool can_be_asked_for(std::string_view name) {
  const auto is_plain = [](char c) { return c > ' ' && c <= '~' && c != '\'' && c != '"' && c != '\\'; };
  return !name.empty() && std::ranges::all_of(name, is_plain);
}

bool comes_before(const LiveSlot& a, const LiveSlot& b) {
  return std::tie(a.name, a.startd) < std::tie(b.name, b.startd);
}

SlotQueries::SlotQueries(CollectorLink& collector, const cycle::CycleSettings& settings,
                         std::uint64_t arrival)
    : collector_{collector}, arrival_{arrival}, evaluator_{settings.environment(0)} {
  if (settings.slot_constraint != nullptr)
    constraint_ = classad::to_string(*settings.slot_constraint, classad::Syntax::old_strings);
}

cedar::Task<SlotNews> SlotQueries::fetch(const SlotSelection* selection, std::string projection) {
  const std::string selected = selection != nullptr ? requirements_of(*selection) : "";
  boost::unordered_flat_map<std::pair<std::string, std::string>, SlotClaims> claims;
  const TakeAd take_private = [&](WireAd wire, const Secrets& secrets) {
    const AdReader ad{wire.ad, evaluator_};
    std::string name{ad.text(attr::kName).value_or("")};
    claims[{std::move(name), std::string{ad.text(attr::kMyAddress).value_or("")}}] = claims_in(secrets);
  };
  // Claim ids first: a slot's ad is then no older than its id, and shows any claim that has used it.
  const Query private_ads = slot_query(cedar::command::kQueryPrivateSlots, selected, "", "");
  co_await collector_.ask(private_ads, take_private);

  SlotNews news;
  if (selection != nullptr && !constraint_.empty()) {
    const std::string fails = fmt::format("(!({})) =!= false", constraint_);
    const Query left_out = slot_query(cedar::command::kQuerySlots, selected, fails, kOfLeftOut);
    news.left_out = co_await fetch_public(left_out);
  }
  const Query slots = slot_query(cedar::command::kQuerySlots, selected, constraint_, projection);
  news.slots = co_await fetch_public(slots);

  for (LiveSlot& slot : news.slots) {
    const auto found = claims.find({slot.name, slot.startd});
    if (found == claims.end()) continue;
    slot.claim_ids = std::move(found->second.claim_ids);
    slot.child_claim_ids = std::move(found->second.child_claim_ids);
    claims.erase(found);
  }
  if (selection == nullptr) co_return news;
  for (auto& [slot, lone] : claims) news.lone_claims.push_back({slot.first, slot.second, std::move(lone)});
  co_return news;
}

cedar::Task<LiveSlots> SlotQueries::fetch_public(Query query) {
  LiveSlots slots;
  const TakeAd take = [&](WireAd wire, const Secrets& /*secrets*/) {
    LiveSlot slot = live_slot(wire, evaluator_);
    slot.arrival = arrival_;
    if (!slot.name.empty() || slot.is_unreadable) slots.push_back(std::move(slot));
  };
  co_await collector_.ask(std::move(query), take);
  std::ranges::sort(slots, comes_before);
  co_return slots;
}

cedar::Task<std::vector<ListedSlot>> SlotQueries::list() {
  std::vector<ListedSlot> listed;
  const TakeAd take = [&](WireAd wire, const Secrets& /*secrets*/) {
    const SlotAd ad{wire.ad, evaluator_};
    std::string name{ad.name()};
    if (!name.empty() || is_partly_unreadable(wire.ad)) listed.push_back({std::move(name), heard_from(ad)});
  };
  const Query names = slot_query(cedar::command::kQuerySlots, "", constraint_, R"("Name LastHeardFrom")");
  co_await collector_.ask(names, take);
  co_return listed;
}

}  // namespace parley::pool
