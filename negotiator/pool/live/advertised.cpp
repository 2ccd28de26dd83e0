#include "negotiator/pool/live/advertised.hpp"

#include <algorithm>

#include "classad/formats/unreadable.hpp"
#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/ads/submitter_ad.hpp"
#include "negotiator/cedar/wire/commands.hpp"

namespace parley::pool {
namespace {

using classad::Name;

class AdSorter {
 public:
  explicit AdSorter(const cycle::CycleSettings& settings) : evaluator_{settings.environment(0)} {}

  void add_private(const WireAd& wire, Secrets secrets) {
    private_ads_.insert_or_assign(text(wire, attr::kName) + text(wire, attr::kMyAddress), std::move(secrets));
  }

  void add_slot(const WireAd& wire) {
    LiveSlot slot{.wire = wire, .name = text(wire, attr::kName), .startd = text(wire, attr::kStartdIpAddr)};
    if (slot.name.empty() && !is_partly_unreadable(wire.ad)) return;
    slot.is_offline = SlotAd{wire.ad, evaluator_}.is_offline();
    const auto found = private_ads_.find(slot.name + slot.startd);
    if (found != private_ads_.end()) add_claim_ids(slot, found->second);
    result.slots.push_back(std::move(slot));
  }

  void add_submitter(const WireAd& wire, const Secrets& secrets) {
    LiveSubmitter submitter{wire,
                            text(wire, attr::kName),
                            text(wire, kScheddName),
                            text(wire, kScheddIpAddr),
                            text(wire, kSubmitterTag),
                            secrets.string("Capability")};
    if (!submitter.name.empty() && !submitter.schedd_address.empty())
      result.submitters.push_back(std::move(submitter));
  }

  Advertised result;

 private:
  std::string text(const WireAd& wire, const Name& name) {
    return std::string{AdReader{wire.ad, evaluator_}.text(name).value_or("")};
  }

  static void add_claim_ids(LiveSlot& slot, const Secrets& secrets) {
    const std::string list = secrets.string("ClaimIdList");
    for (const std::string_view id : ascii::items(list, " ")) slot.claim_ids.emplace_back(id);
    for (const auto* name : {"ClaimId", "Capability"}) {
      if (!slot.claim_ids.empty()) break;
      if (std::string id = secrets.string(name); !id.empty()) slot.claim_ids.push_back(std::move(id));
    }
    slot.child_claim_ids = secrets.strings("ChildClaimIds");
  }

  classad::Evaluator evaluator_;
  boost::unordered_flat_map<std::string, Secrets> private_ads_;
};

Query query_for(int command, std::string_view target_type, const classad::Expr* constraint) {
  Query query{command, target_type};
  if (constraint != nullptr) query.lines.push_back(wire_line("Requirements", *constraint));
  return query;
}

}  // namespace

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

cedar::Task<Advertised> fetch_advertised(Connection connection, cedar::Call collector,
                                         const cycle::CycleSettings& settings, std::string projection) {
  AdSorter sorter{settings};
  // Claim ids first: a slot's ad is then no older than its id, and shows any claim that has used it.
  const Query private_ads = query_for(cedar::command::kQueryPrivateSlots, "Machine", nullptr);
  const TakeAd take_private = [&sorter](WireAd ad, Secrets secrets) {
    sorter.add_private(ad, std::move(secrets));
  };
  co_await run_query(connection, collector, private_ads, take_private);

  Query slots = query_for(cedar::command::kQuerySlots, "Machine", settings.slot_constraint);
  if (!projection.empty()) slots.lines.push_back("Projection = " + projection);
  const TakeAd take_slot = [&sorter](WireAd ad, const Secrets& /*secrets*/) { sorter.add_slot(ad); };
  co_await run_query(connection, collector, slots, take_slot);

  Query submitters = query_for(cedar::command::kQuerySubmitters, "Submitter", settings.submitter_constraint);
  submitters.lines.emplace_back("SendPrivateAttributes = true");
  const TakeAd take_submitter = [&sorter](WireAd ad, const Secrets& secrets) {
    sorter.add_submitter(ad, secrets);
  };
  co_await run_query(connection, collector, submitters, take_submitter);

  // The collector's order is that of a hash table, and ties between slots fall to the first.
  std::ranges::sort(sorter.result.slots, {}, &LiveSlot::name);
  co_return std::move(sorter.result);
}

}  // namespace parley::pool
