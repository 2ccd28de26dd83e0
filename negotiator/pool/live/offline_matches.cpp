#include "negotiator/pool/live/offline_matches.hpp"

#include <map>

#include <fmt/format.h>

#include "classad/print.hpp"
#include "negotiator/ads/job_ad.hpp"
#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/cedar/wire/commands.hpp"

namespace parley::pool {
namespace {

using classad::Value;

/// The requests that one slot was matched with.
struct OfflineDemand {
  std::int64_t jobs = 0;
  std::vector<std::string> records;
};

SlotUpdate update_of(std::string_view name, const LiveSlot& slot) {
  std::vector lines{wire_line(attr::kName.spelling(), Value::string(name))};
  if (!slot.startd.empty())
    lines.push_back(wire_line(attr::kStartdIpAddr.spelling(), Value::string(slot.startd)));
  return {std::string{name}, std::move(lines)};
}

/// The slot whose ad shows the matches of the whole machine: "slot1@node7" for "slot3@node7". Empty for none.
std::string primary_slot_name(const LiveSlot& slot, const SlotAd& ad) {
  if (const auto named = ad.text(attr::kOfflinePrimarySlotName)) return std::string{*named};
  const std::size_t number = slot.name.find_first_of("0123456789");
  const std::size_t host = slot.name.find('@');
  if (host == std::string::npos || number > host) return "";
  return slot.name.substr(0, number) + "1" + slot.name.substr(host);
}

}  // namespace

std::vector<SlotUpdate> offline_updates(const cycle::Plan& plan, const cycle::Snapshot& snapshot,
                                        const LiveSlots& slots, std::span<const LiveSubmitter> submitters) {
  classad::Evaluator evaluator{{.now = snapshot.now}};
  std::map<cycle::SlotPosition, OfflineDemand> by_slot;
  for (const cycle::Match& match : plan.matches) {
    if (!slots[match.slot].is_offline) continue;
    const cycle::ResourceRequest& request = snapshot.queues[match.queue].requests[match.request];
    OfflineDemand& demand = by_slot[match.slot];
    demand.jobs += request.count;
    demand.records.push_back(
        fmt::format("[ Scheduler = {}; AutoclusterID = {}; RequestCount = {} ]",
                    classad::to_string(Value::string(submitters[match.queue].schedd_address)),
                    JobAd{request.ad, evaluator}.autocluster(), request.count));
  }

  const Value now = Value::integer(snapshot.now);
  std::vector<SlotUpdate> updates;
  for (const auto& [position, demand] : by_slot) {
    const LiveSlot& slot = slots[position];
    std::vector<std::string>& own = updates.emplace_back(update_of(slot.name, slot)).lines;
    own.push_back(wire_line("MachineLastMatchTime", now));
    own.push_back(wire_line("MachineMatchCount", Value::integer(demand.jobs)));
    own.push_back(fmt::format("OfflineMatches = {{ {} }}", fmt::join(demand.records, ", ")));

    const SlotAd ad{slot.wire.ad, evaluator};
    const std::int64_t id = ad.integer(attr::kSlotId).value_or(-1);
    if (const std::string primary = primary_slot_name(slot, ad); id >= 0 && !primary.empty())
      updates.emplace_back(update_of(primary, slot))
          .lines.push_back(wire_line(fmt::format("slot{}_MachineLastMatchTime", id), now));
  }
  return updates;
}

cedar::Task<> merge_into_slots(cedar::Client& client, cedar::Call collector,
                               std::span<const SlotUpdate> updates) {
  collector.command = cedar::command::kMergeSlot;
  cedar::Stream stream = co_await client.start_command(collector);
  stream.set_deadline(std::chrono::steady_clock::now() + collector.timeout);
  for (const SlotUpdate& update : updates) {
    if (&update != updates.data()) stream.put_int(collector.command);
    stream.put_ad(update.lines);
    stream.end_message();
  }
  co_await stream.flush();
}

}  // namespace parley::pool
