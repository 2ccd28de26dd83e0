#include "negotiator/pool/live/live_pool.hpp"

#include <functional>
#include <map>

#include <fmt/core.h>

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/cycle/negotiate.hpp"
#include "negotiator/cycle/policies/setup_requests.hpp"
#include "negotiator/match/step_budget.hpp"
#include "negotiator/pool/client/loop.hpp"
#include "negotiator/pool/live/deliveries.hpp"
#include "negotiator/pool/live/overfilled_groups.hpp"
#include "negotiator/pool/live/pending_matches.hpp"
#include "negotiator/pool/live/significant_attributes.hpp"
#include "negotiator/pool/live/slot_projection.hpp"
#include "negotiator/pool/stopwatch.hpp"

namespace parley::pool {

class LiveMemory {
 public:
  /// Lines that changed stay in the cache, so it starts anew once they outweigh the others.
  LineCache& lines_for_new_cycle() {
    constexpr std::size_t kSlack = std::size_t{16} << 20;
    if (lines_ && fresh_bytes_ == 0) fresh_bytes_ = lines_->bytes();
    if (!lines_ || lines_->bytes() > (2 * fresh_bytes_) + kSlack) {
      lines_.emplace();
      fresh_bytes_ = 0;
    }
    return *lines_;
  }

  PendingMatches pending;
  RecentNames job_attributes;
  SlotProjection projection;

 private:
  std::optional<LineCache> lines_;
  std::size_t fresh_bytes_ = 0;
};

namespace {

using classad::Name;

constexpr std::size_t kMaxWarnings = 100;

struct LiveSettings {
  LiveSettings(const config::Configuration& configuration, std::shared_ptr<const cedar::Security> security)
      : settings{configuration},
        collectors{configuration},
        timeouts{configuration},
        significant{configuration},
        match_timeout{configuration.integer("MATCH_TIMEOUT")},
        client{std::move(security)} {}

  cycle::CycleSettings settings;
  Collectors collectors;
  ScheddTimeouts timeouts;
  SignificantAttributes significant;
  std::chrono::seconds match_timeout;
  cedar::Client client;
};

cycle::Queue queue_of(const LiveSubmitter& submitter, classad::Evaluator& evaluator) {
  const AdReader ad{submitter.wire.ad, evaluator};
  const auto amount = [&](std::string_view name, double fallback) {
    const double number = ad.number(Name{name}).value_or(fallback);
    return number > 0 ? std::min(number, 1e15) : 0;
  };
  const double idle = amount("IdleJobs", 0);
  const double running = amount("RunningJobs", 0);
  return {.submitter = submitter.name,
          .schedd = submitter.schedd_name,
          .ad = submitter.wire.ad,
          .idle_jobs = static_cast<std::int64_t>(idle),
          .running_jobs = static_cast<std::int64_t>(running),
          .idle_weight = amount("WeightedIdleJobs", idle),
          .running_weight = amount("WeightedRunningJobs", running)};
}

void take_back(const cycle::Match& match, accounting::GroupFigures& group) {
  group.in_use -= match.cost;
  --group.matches;
  for (std::size_t i = 0; i < match.amounts.size(); ++i) {
    group.resources[i].allocated = std::max(0.0, group.resources[i].allocated - match.amounts[i]);
    group.resources[i].pending += match.amounts[i];
  }
}

/// One cycle's dealings with the pool.
class LiveCycle {
 public:
  LiveCycle(LiveSettings& live, LiveMemory& memory)
      : live_{live},
        memory_{memory},
        connection_{live.client, memory.lines_for_new_cycle(), arena_, warnings_} {}

  const cycle::Snapshot& fetch(Stopwatch& watch) {
    snapshot_.carve_plain_slots = false;
    submitters_ = fetch_slots();
    watch.phase_ended("read_slots");
    for (const LiveSubmitter& submitter : submitters_)
      snapshot_.queues.push_back(queue_of(submitter, evaluator_));
    link_schedds();
    on_every_link(&ScheddLink::fetch);
    if (live_.settings.policies.setup_requests) apply_setup_requests();
    if (memory_.projection.learn(snapshot_, live_.settings)) fetch_slots();
    watch.phase_ended("read_jobs");
    return snapshot_;
  }

  /// Leaves in the plan only the matches that went out.
  void deliver(cycle::Plan& plan) {
    std::vector<Delivery> deliveries = deliveries_of(plan, snapshot_, live_.settings, slots_);
    std::vector<Delivery::Match*> next(deliveries.size());
    for (auto& [address, link] : links_) {
      for (ScheddLink::Party& party : link.parties) {
        const auto queue = party.queue - snapshot_.queues.data();
        party.delivery = std::move(deliveries[queue]);
        next[queue] = party.delivery.matches.data();
      }
    }
    on_every_link(&ScheddLink::deliver);

    std::vector<cycle::Match> delivered;
    for (cycle::Match& match : plan.matches) {
      const Delivery::Match& offer = *next[match.queue]++;
      if (offer.begun) remember(plan, match, offer);
      if (offer.sent) {
        delivered.push_back(std::move(match));
      } else {
        take_back(match, plan.groups[match.group]);
      }
    }
    plan.matches = std::move(delivered);
  }

  void add_to(cycle::Report& report) {
    warnings_.resize(std::min(warnings_.size(), kMaxWarnings));
    report.warnings.insert(report.warnings.end(), warnings_.begin(), warnings_.end());
    for (const LiveSubmitter& submitter : submitters_)
      report.schedd_addresses.try_emplace(submitter.schedd_name, submitter.schedd_address);
    for (const LiveSlot& slot : slots_) {
      const AdReader ad{slot.wire.ad, evaluator_};
      const auto since = ad.integer(Name{"EnteredCurrentState"}).value_or(0);
      if (const auto holder = ad.first_text({attr::kAccountingGroup, attr::kRemoteUser})) {
        const std::string_view submitter = report.texts.copy(*holder);
        // condor_userprio cuts the name at its last @.
        const std::string name = fmt::format("{}@{}", slot.name, ad.text(Name{"StartdIpAddr"}).value_or(""));
        report.claims.push_back({submitter, report.texts.copy(name), since});
      }
    }
  }

 private:
  // Returns the submitters, which come with them.
  std::vector<LiveSubmitter> fetch_slots() {
    Advertised ads;
    loop_.run(
        live_.collectors.ask_any(std::bind_front(&LiveCycle::fetch_ads, this, std::ref(ads)), warnings_));
    slots_ = std::move(ads.slots);
    snapshot_.now = std::time(nullptr);
    memory_.pending.reconcile(slots_, std::chrono::steady_clock::now(), snapshot_);
    return std::move(ads.submitters);
  }

  cedar::Task<> fetch_ads(Advertised& ads, cedar::Call collector) {
    ads = co_await fetch_advertised(connection_, collector, live_.settings,
                                    memory_.projection.expression(live_.settings));
  }

  void link_schedds() {
    const cycle::CycleSettings& settings = live_.settings;
    memory_.job_attributes.add(live_.significant.of(slots_, settings), snapshot_.now);
    std::vector<std::string> header{
        wire_line("AutoClusterAttrs", classad::Value::string(memory_.job_attributes.joined(",")))};
    if (settings.job_constraint != nullptr)
      header.push_back(wire_line("NegotiatorJobConstraint", *settings.job_constraint));
    for (std::size_t i = 0; i < submitters_.size(); ++i) {
      const LiveSubmitter& submitter = submitters_[i];
      ScheddLink& link =
          links_.try_emplace(submitter.schedd_address, connection_, live_.timeouts, header).first->second;
      link.parties.push_back({&submitter, &snapshot_.queues[i]});
    }
  }

  void apply_setup_requests() {
    cycle::SetupRequests setup{arena_, evaluator_};
    for (cycle::Queue& queue : snapshot_.queues) {
      match::StepBudget budget;
      for (cycle::ResourceRequest& request : queue.requests)
        request.ad = budget.spend(evaluator_, [&] { return setup.apply(request.ad); }, request.ad);
    }
  }

  void on_every_link(cedar::Task<> (ScheddLink::*step)()) {
    std::vector<cedar::Task<>> tasks;
    tasks.reserve(links_.size());
    for (auto& [address, link] : links_) tasks.push_back((link.*step)());
    loop_.run_together(std::move(tasks));
  }

  void remember(const cycle::Plan& plan, const cycle::Match& match, const Delivery::Match& offer) {
    const cycle::Queue& queue = snapshot_.queues[match.queue];
    const std::string& submitter = queue.submitter;
    cycle::PendingClaim claim{submitter, match.cost, match.concurrency_limits};
    for (std::size_t i = 0; i < match.amounts.size(); ++i)
      claim.amounts[plan.groups[match.group].resources[i].name] = match.amounts[i];
    claim.spread_set =
        AdReader{queue.requests[match.request].ad, evaluator_}.text(attr::kSpreadSet).value_or("");
    memory_.pending.add({.slot = slots_[match.slot].name,
                         .claim_id = offer.claim_ids.substr(0, offer.claim_ids.find(' ')),
                         .claim = std::move(claim),
                         .same_holder = match.victims.empty() && match.preempts == submitter,
                         .expires = std::chrono::steady_clock::now() + live_.match_timeout});
  }

  LiveSettings& live_;
  LiveMemory& memory_;
  Loop loop_;
  classad::Arena arena_;
  std::vector<std::string> warnings_;
  Connection connection_;
  classad::Evaluator evaluator_;
  std::vector<LiveSlot> slots_;
  std::vector<LiveSubmitter> submitters_;
  cycle::Snapshot snapshot_;
  std::map<std::string, ScheddLink> links_;
};

}  // namespace

class LivePool::State {
 public:
  LiveSettings live;
  std::shared_ptr<LiveMemory> memory;
};

std::shared_ptr<LiveMemory> make_live_memory() {
  return std::make_shared<LiveMemory>();
}

LivePool::LivePool(const config::Configuration& configuration,
                   std::shared_ptr<const cedar::Security> security, std::shared_ptr<LiveMemory> memory)
    : state_{new State{{configuration, std::move(security)}, std::move(memory)}} {}

LivePool::~LivePool() = default;

const cycle::CycleSettings& LivePool::settings() const {
  return state_->live.settings;
}

cycle::Report LivePool::run_cycle(accounting::BufferedStore& books) {
  Stopwatch watch;
  LiveCycle round{state_->live, *state_->memory};
  const cycle::Snapshot& snapshot = round.fetch(watch);
  const accounting::Ledger ledger = books.begin_cycle(snapshot.now, settings().groups, settings().priorities);
  watch.phase_ended("read_priorities");
  accounting::CycleRecord record{.now = snapshot.now, .read_seconds = watch.lap()};

  cycle::Plan plan = negotiate(snapshot, settings(), ledger, match::make_indexed_matcher, &watch);
  watch.phase_ended("reasons");
  record.negotiate_seconds = watch.lap();

  round.deliver(plan);
  watch.phase_ended("deliver");
  cycle::Report report = make_report(snapshot, settings(), plan);
  round.add_to(report);
  std::ranges::move(overfilled_groups(plan, snapshot, settings()), std::back_inserter(report.warnings));
  report.seconds = {.read = record.read_seconds, .negotiate = record.negotiate_seconds};
  add_to_record(record, plan);
  books.end_cycle(std::move(record), settings().groups, settings().priorities);
  watch.phase_ended("store");
  report.seconds.commit = watch.lap();
  report.phases = std::move(watch.phases);
  return report;
}

}  // namespace parley::pool
