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
    R"("Name StartdIpAddr LastHeardFrom DynamicSlot PartitionableSlot NumDynamicSlots ChildName")";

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

SlotClaims claims_in(const SlotAd& ad, const Secrets& secrets) {
  SlotClaims claims{.name = std::string{ad.name()}};
  claims.startd = ad.text(attr::kMyAddress).value_or("");
  claims.heard = ad.integer(attr::kLastHeardFrom).value_or(0);
  const std::string list = secrets.string("ClaimIdList");
  for (const std::string_view id : ascii::items(list, " ")) claims.claim_ids.emplace_back(id);
  for (const auto* name : {"ClaimId", "Capability"}) {
    if (!claims.claim_ids.empty()) break;
    if (std::string id = secrets.string(name); !id.empty()) claims.claim_ids.push_back(std::move(id));
  }
  claims.child_claim_ids = secrets.strings("ChildClaimIds");
  return claims;
}

/// Gives the slots their claim ids. Returns those that are left over.
std::vector<SlotClaims> hand_out(std::vector<SlotClaims> all, LiveSlots& slots, bool may_be_newer) {
  const auto key = [](const auto& each) { return std::tie(each.name, each.startd); };
  std::ranges::sort(all, {}, key);
  std::vector<SlotClaims> left_over;
  auto slot = slots.begin();
  for (SlotClaims& claims : all) {
    while (slot != slots.end() && key(*slot) < key(claims)) ++slot;
    if (slot == slots.end() || key(*slot) != key(claims) || (may_be_newer && claims.heard > slot->heard)) {
      left_over.push_back(std::move(claims));
    } else {
      slot->claim_ids = std::move(claims.claim_ids);
      slot->child_claim_ids = std::move(claims.child_claim_ids);
    }
  }
  return left_over;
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
  std::vector<SlotClaims> claims;
  const TakeAd take_private = [&](WireAd wire, const Secrets& secrets) {
    claims.push_back(claims_in({wire.ad, evaluator_}, secrets));
  };
  SlotNews news;
  // Claim ids first: a slot's ad is then no older than its id, and shows any claim that has used it.
  std::vector<Errand> errands{
      {slot_query(cedar::command::kQueryPrivateSlots, selected, "", ""), take_private}};
  if (selection != nullptr && !constraint_.empty()) {
    const std::string fails = fmt::format("(!({})) =!= false", constraint_);
    errands.push_back(
        {slot_query(cedar::command::kQuerySlots, selected, fails, kOfLeftOut), adding_to(news.left_out)});
  }
  errands.push_back(
      {slot_query(cedar::command::kQuerySlots, selected, constraint_, projection), adding_to(news.slots)});

  // A query for the latest ads is nearly all search, which the collector's workers can do side by side.
  // Should one overtake another, the ads' times show it.
  const bool at_once = selection != nullptr && selection->since;
  if (at_once) {
    co_await collector_.ask(errands);
  } else {
    for (const Errand& errand : errands) co_await collector_.ask_one(errand);
  }
  std::ranges::sort(news.slots, comes_before);
  news.lone_claims = hand_out(std::move(claims), news.slots, at_once);
  co_return news;
}

TakeAd SlotQueries::adding_to(LiveSlots& slots) {
  return [this, &slots](WireAd wire, const Secrets& /*secrets*/) {
    LiveSlot slot = live_slot(wire, evaluator_);
    slot.arrival = arrival_;
    if (!slot.name.empty() || slot.is_unreadable) slots.push_back(std::move(slot));
  };
}

cedar::Task<std::vector<ListedSlot>> SlotQueries::list() {
  std::vector<ListedSlot> listed;
  const TakeAd take = [&](WireAd wire, const Secrets& /*secrets*/) {
    const SlotAd ad{wire.ad, evaluator_};
    std::string name{ad.name()};
    if (!name.empty() || is_partly_unreadable(wire.ad)) listed.push_back({std::move(name), heard_from(ad)});
  };
  const Errand errand{slot_query(cedar::command::kQuerySlots, "", constraint_, R"("Name LastHeardFrom")"),
                      take};
  co_await collector_.ask_one(errand);
  co_return listed;
}

}  // namespace parley::pool
