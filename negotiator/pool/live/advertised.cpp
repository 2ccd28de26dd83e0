#include "negotiator/pool/live/advertised.hpp"

#include <algorithm>

#include "classad/formats/unreadable.hpp"
#include "negotiator/ads/submitter_ad.hpp"
#include "negotiator/cedar/wire/commands.hpp"

namespace parley::pool {
namespace {

Query query_for(int command, std::string_view target_type, const classad::Expr* constraint) {
  Query query{command, target_type};
  if (constraint != nullptr) query.lines.push_back(wire_line("Requirements", *constraint));
  return query;
}

}  // namespace

LiveSlot live_slot(const WireAd& wire, classad::Evaluator& evaluator) {
  const SlotAd ad{wire.ad, evaluator};
  LiveSlot slot{.owner = std::make_shared<OwnedAd>(wire), .name = std::string{ad.name()}};
  slot.wire = slot.owner->wire();
  slot.startd = ad.text(attr::kStartdIpAddr).value_or("");
  slot.holder = ad.holder();
  slot.entered_state = ad.integer(attr::kEnteredCurrentState).value_or(0);
  slot.heard = heard_from(ad);
  slot.is_dynamic = ad.is_dynamic();
  slot.is_claimed = ad.is_claimed();
  slot.is_offline = ad.is_offline();
  slot.is_unreadable = is_partly_unreadable(wire.ad);
  if (slot.is_dynamic) slot.parent = parent_name(slot.name);
  return slot;
}

std::optional<cycle::SlotPosition> find_slot(const LiveSlots& slots, const std::string& name) {
  const auto found = std::ranges::lower_bound(slots, name, {}, &LiveSlot::name);
  if (found == slots.end() || found->name != name) return std::nullopt;
  return cycle::SlotPosition{static_cast<std::size_t>(found - slots.begin())};
}

cedar::Task<classad::Ad> fetch_own_ad(Connection connection, cedar::Call collector, std::string name) {
  classad::Evaluator evaluator;
  classad::Ad own;
  const Query negotiators = query_for(cedar::command::kQueryNegotiators, "Negotiator", nullptr);
  const TakeAd take = [&](const WireAd& wire, const Secrets& /*secrets*/) {
    if (AdReader{wire.ad, evaluator}.text(attr::kName) == name) own = wire.ad;
  };
  co_await run_query(connection, collector, negotiators, take);
  co_return own;
}

cedar::Task<std::vector<LiveSubmitter>> fetch_submitters(Connection connection, cedar::Call collector,
                                                         const cycle::CycleSettings& settings) {
  classad::Evaluator evaluator{settings.environment(0)};
  std::vector<LiveSubmitter> submitters;
  Query query = query_for(cedar::command::kQuerySubmitters, "Submitter", settings.submitter_constraint);
  query.lines.emplace_back("SendPrivateAttributes = true");
  const TakeAd take = [&](WireAd wire, const Secrets& secrets) {
    const auto text = [&](const classad::Name& name) {
      return std::string{AdReader{wire.ad, evaluator}.text(name).value_or("")};
    };
    LiveSubmitter submitter{wire,
                            text(attr::kName),
                            text(kScheddName),
                            text(kScheddIpAddr),
                            text(kSubmitterTag),
                            secrets.string("Capability")};
    if (!submitter.name.empty() && !submitter.schedd_address.empty())
      submitters.push_back(std::move(submitter));
  };
  co_await run_query(connection, collector, query, take);
  co_return submitters;
}

}  // namespace parley::pool
