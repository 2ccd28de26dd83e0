#include "negotiator/pool/live/live_pool.hpp"

#include <algorithm>
#include <cassert>
#include <functional>
#include <map>
#include <random>

#include <fmt/core.h>

#include "negotiator/ads/submitter_ad.hpp"
#include "negotiator/cycle/job_intake.hpp"
#include "negotiator/match/step_budget.hpp"
#include "negotiator/pool/advertised_queue.hpp"
#include "negotiator/pool/client/loop.hpp"
#include "negotiator/pool/live/deliveries.hpp"
#include "negotiator/pool/live/kept_cycle.hpp"
#include "negotiator/pool/live/kept_slots.hpp"
#include "negotiator/pool/live/negotiation_header.hpp"
#include "negotiator/pool/live/offline_matches.hpp"
#include "negotiator/pool/live/passed_limits.hpp"
#include "negotiator/pool/live/pending_matches.hpp"
#include "negotiator/pool/live/roundings.hpp"
#include "negotiator/pool/live/schedd_probe.hpp"
#include "negotiator/pool/live/set_members.hpp"
#include "negotiator/pool/live/significant_attributes.hpp"
#include "negotiator/pool/live/slot_lines.hpp"
#include "negotiator/pool/live/slot_projection.hpp"
#include "negotiator/pool/live/slot_survey.hpp"
#include "negotiator/pool/run_cycle.hpp"

namespace parley::pool {

class LiveMemory {
 public:
  /// Lines that changed stay in the cache, so it starts anew once they outweigh the others.
  std::shared_ptr<LineCache> lines_for_new_cycle() {
    constexpr std::size_t kSlack = std::size_t{16} << 20;
    if (lines_ && fresh_bytes_ == 0) fresh_bytes_ = lines_->bytes();
    if (!lines_ || lines_->bytes() > (2 * fresh_bytes_) + kSlack) {
      slots.forget();
      lines_ = std::make_shared<LineCache>();
      fresh_bytes_ = 0;
    }
    return lines_;
  }

  KeptSlots slots;
  PendingMatches pending;
  Roundings roundings;
  SlotLines slot_lines;
  RecentNames job_attributes;
  SlotProjection projection;
  SlotSurvey read_by_slots;
  LateSchedds late_schedds;
  std::shared_ptr<const KeptCycle> last_cycle;

 private:
  std::shared_ptr<LineCache> lines_;
  std::size_t fresh_bytes_ = 0;
};

namespace {

using classad::Name;

constexpr std::size_t kMaxWarnings = 100;

struct LiveSettings {
  LiveSettings(const config::Configuration& configuration, std::shared_ptr<const cedar::Security> given,
               std::string own_name)
      : name{std::move(own_name)},
        settings{configuration},
        history{accounting::HistoryLimits::from(configuration)},
        collectors{configuration},
        pace{std::chrono::seconds{configuration.integer("PARLEY_FULL_FETCH_INTERVAL")}},
        timeouts{configuration},
        significant{configuration},
        match_timeout{configuration.integer("MATCH_TIMEOUT")},
        grants{.claim_life = configuration.optional_integer("PARLEY_CLAIM_LIFE"),
               .schedd_timeout = timeouts.each_wait.count(),
               .match_timeout = match_timeout.count()},
        security{std::move(given)},
        client{security} {}

  std::string name;
  cycle::CycleSettings settings;
  accounting::HistoryLimits history;
  Collectors collectors;
  FetchPace pace;
  ScheddTimeouts timeouts;
  SignificantAttributes significant;
  SlotSurvey significant_names;  ///< They depend on the settings, so a reload looks at all slots again.
  std::chrono::seconds match_timeout;
  GrantSettings grants;
  std::shared_ptr<const cedar::Security> security;
  cedar::Client client;
};

/// One cycle's dealings with the pool.
class LiveCycle final : public PoolSource {
 public:
  LiveCycle(LiveSettings& live, LiveMemory& memory, accounting::BufferedStore& store, KeptCycle& kept)
      : live_{live},
        memory_{memory},
        store_{store},
        kept_{kept},
        connection_{live.client, *kept.lines, kept.arena, warnings_} {}

  const cycle::Snapshot& fetch(const cycle::CycleSettings& settings, Stopwatch& watch) override {
    assert(&settings == &live_.settings);
    snapshot_.carve_plain_slots = false;
    snapshot_.lists_every_job = false;
    memory_.pending.restore(store_.store(), live_.match_timeout);
    fetch_slots(&LiveCycle::fetch_ads);
    watch.count_as(Phase::read_slots);
    for (const LiveSubmitter& submitter : submitters_)
      snapshot_.queues.push_back(advertised_queue(submitter.wire.ad, evaluator_));
    link_schedds();
    pass_over_silent_schedds();
    on_every_link(&ScheddLink::fetch);
    if (!settings.policies.spread_keys.empty())
      on_every_link(
          [&](ScheddLink& link) { return fetch_set_members(connection_, link, snapshot_.set_members); });
    warn_of_unasked_grants();
    prepare_jobs();
    fetch_missing_attributes();
    learn_roundings();
    memory_.slot_lines.enter_in(snapshot_, names_of(slots_));
    watch.count_as(Phase::read_jobs);
    return snapshot_;
  }

  cycle::Delivered deliver(const cycle::Plan& plan, Stopwatch& watch) override {
    auto [by_queue, offers] =
        deliveries_of(plan, snapshot_, live_.settings, live_.grants, slots_, std::time(nullptr));
    save_pending(offers);
    send(by_queue, &ScheddLink::deliver);
    wake_offline_slots(plan);
    memory_.slot_lines.follow(plan, snapshot_, names_of(slots_));

    cycle::Delivered delivered(plan.matches.size());
    for (Offer& offer : offers) {
      const Delivery::Match& match = by_queue[offer.queue].matches[offer.place];
      for (const std::size_t i : offer.matches) delivered[i] = match.sent;
      if (match.begun) remember(std::move(offer), plan);
    }
    for (std::size_t i = 0; i < delivered.size(); ++i) {
      if (!delivered[i]) kept_.undelivered.emplace(plan.matches[i].queue, plan.matches[i].request);
    }
    watch.count_as(Phase::deliver);
    return delivered;
  }

  void tell_reasons(std::span<const cycle::Rejection> reasons, Stopwatch& watch) override {
    std::vector<Delivery> by_queue = deliveries_of(reasons, snapshot_);
    send(by_queue, &ScheddLink::tell_reasons);
    note_late_schedds();
    watch.count_as(Phase::deliver);
  }

  void add_to(cycle::Report& report, const cycle::Outcome& outcome) override {
    report.failures = failures_;
    report.how_fetched = how_fetched_;
    warnings_.resize(std::min(warnings_.size(), kMaxWarnings));
    report.warnings.insert(report.warnings.end(), warnings_.begin(), warnings_.end());
    std::ranges::move(passed_limits(outcome, snapshot_, live_.settings.groups),
                      std::back_inserter(report.warnings));
    for (const LiveSubmitter& submitter : submitters_)
      report.schedd_addresses.try_emplace(submitter.schedd_name, submitter.schedd_address);
    add_faults_to(report);
    std::string name;
    for (const LiveSlot& slot : slots_) {
      if (!slot.holder) continue;
      // condor_userprio cuts the name at its last @.
      name.assign(slot.name).append("@").append(slot.startd);
      report.claims.push_back({report.texts.copy(*slot.holder), report.texts.copy(name), slot.entered_state});
    }
  }

 private:
  void add_faults_to(cycle::Report& report) const {
    for (std::size_t i = 0; i < submitters_.size(); ++i) {
      const ScheddLink& link = links_.at(submitters_[i].schedd_address);
      const bool is_passed_over = link.sessions.empty();
      const std::string_view fault =
          is_passed_over ? "it ran out of time, and has not answered since" : link.fault();
      if (fault.empty()) continue;
      const cycle::Queue& queue = snapshot_.queues[i];
      report.schedd_faults[queue.schedd] = fault;
      if (queue.is_unasked())
        report.unasked.push_back({queue.schedd, queue.submitter,
                                  live_.settings.groups.group_of(queue.submitter), queue.idle_jobs});
    }
  }

  void fetch_slots(cedar::Task<> (LiveCycle::*ask)(cedar::Call)) {
    // Such a slot is offered again, so its claim id must not be one that has been used meanwhile.
    const auto now = std::chrono::steady_clock::now();
    for (std::string& name : memory_.pending.slots_overdue(now)) memory_.slots.doubt(std::move(name));
    loop_.run(live_.collectors.ask_any(std::bind_front(ask, this), warnings_));
    snapshot_.now = std::time(nullptr);
    memory_.pending.reconcile(slots_, now, snapshot_);
    kept_.slot_ads.clear();
    for (const LiveSlot& slot : slots_) kept_.slot_ads.push_back(slot.owner);
  }

  void fetch_missing_attributes() {
    const Names& of_slots = memory_.read_by_slots.update(slots_, SlotProjection::read_by);
    if (memory_.projection.learn(snapshot_, live_.settings, of_slots) && !memory_.slots.are_whole())
      fetch_slots(&LiveCycle::refresh_slots);
    kept_.projection = memory_.projection;
  }

  cedar::Task<> refresh_slots(cedar::Call collector) {
    NetworkCollectorLink link{connection_, std::move(collector)};
    const std::string how = co_await memory_.slots.refresh(
        link, live_.settings, memory_.projection.expression(live_.settings), live_.pace);
    if (!how.empty()) how_fetched_ += (how_fetched_.empty() ? "" : "; then ") + how;
  }

  cedar::Task<> fetch_ads(cedar::Call collector) {
    co_await refresh_slots(collector);
    submitters_ = co_await fetch_submitters(connection_, collector, live_.settings);
    const classad::Expr* threshold = live_.settings.shutdown_threshold;
    if (threshold != nullptr && !threshold->constant)
      snapshot_.negotiator = co_await fetch_own_ad(connection_, collector, live_.name);
  }

  void wake_offline_slots(const cycle::Plan& plan) try {
    const std::vector<SlotUpdate> updates = offline_updates(plan, snapshot_, slots_, submitters_);
    if (updates.empty()) return;
    // A merge does not count as hearing from the slot.
    for (const SlotUpdate& update : updates) memory_.slots.doubt(update.name);
    const auto merge = [&](cedar::Call collector) {
      return merge_into_slots(live_.client, std::move(collector), updates);
    };
    loop_.run(live_.collectors.ask_any(merge, warnings_));
  } catch (const cedar::Error& error) {
    warnings_.push_back(
        fmt::format("the offline slots that were matched will not be woken: {}", error.what()));
  }

  void link_schedds() {
    const cycle::CycleSettings& settings = live_.settings;
    const auto find = [&](const LiveSlots& slots) { return live_.significant.of(slots, settings); };
    memory_.job_attributes.add(live_.significant_names.update(slots_, find), snapshot_.now);
    const std::vector<std::string> header =
        common_header(live_.name, memory_.job_attributes.joined(","), settings);
    for (std::size_t i = 0; i < submitters_.size(); ++i) {
      const LiveSubmitter& submitter = submitters_[i];
      ScheddLink& link =
          links_.try_emplace(submitter.schedd_address, connection_, live_.timeouts, header, failures_)
              .first->second;
      link.sessions.push_back({.submitter = &submitter,
                               .queue = &snapshot_.queues[i],
                               .header = header_for(snapshot_.queues[i], settings)});
    }
  }

  // Their queues stay, without requests, so that their users' running jobs still count as demand.
  void pass_over_silent_schedds() {
    LateSchedds& late = memory_.late_schedds;
    late.forget_if([&](const std::string& address) { return !links_.contains(address); });
    for (auto& [address, link] : links_) {
      if (!late.contains(address)) continue;
      // If its time never suffices, the same submitters must not always be the ones that are not reached.
      std::ranges::shuffle(link.sessions, std::random_device{});
      if (!late.is_silent(address)) continue;
      late.renew(address, probe_for(link, live_.security));
      const std::string& name = link.sessions.front().submitter->schedd_name;
      warnings_.push_back(
          fmt::format("schedd {} ran out of time, so its idle jobs wait until it answers again", name));
      failures_.schedds_out_of_time.insert(name);
      link.sessions.clear();
    }
  }

  void note_late_schedds() {
    LateSchedds& late = memory_.late_schedds;
    for (const auto& [address, link] : links_) {
      if (link.timed_out()) late.add(address, probe_for(link, live_.security), live_.timeouts.each_wait);
    }
    late.forget_if([&](const std::string& address) {
      const ScheddLink& link = links_.at(address);
      return !link.sessions.empty() && !link.timed_out();
    });
  }

  void warn_of_unasked_grants() {
    for (const auto& [address, link] : links_) {
      const auto expects_grants = [](const ScheddLink::SubmitterSession& session) {
        return wants_grants(*session.queue);
      };
      if (link.asks_grants() || std::ranges::none_of(link.sessions, expects_grants)) continue;
      warnings_.push_back(
          fmt::format("schedd {} has ParleyGrants, but its START_VANILLA_UNIVERSE does not seem to ask them, "
                      "so limits may not hold; is that knob set again after the lines for grants?",
                      link.sessions.front().submitter->schedd_name));
    }
  }

  void learn_roundings() {
    Roundings& roundings = memory_.roundings;
    const auto now = std::chrono::steady_clock::now();
    const std::vector<Roundings::Trial> suspects = roundings.take_suspects(snapshot_, slots_, now);
    if (!suspects.empty())
      on_every_link(
          [&](const ScheddLink& link) { return roundings.examine(connection_, link, suspects, now); });
    roundings.enter_in(snapshot_, slots_, now);
  }

  void prepare_jobs() {
    cycle::JobIntake intake{live_.settings, kept_.arena, evaluator_};
    for (cycle::Queue& queue : snapshot_.queues) {
      match::StepBudget budget;
      for (cycle::ResourceRequest& request : queue.requests) request.ad = intake.prepare(request.ad, budget);
    }
  }

  void on_every_link(const auto& step) {
    std::vector<cedar::Task<>> tasks;
    tasks.reserve(links_.size());
    for (auto& [address, link] : links_) tasks.push_back(std::invoke(step, link));
    loop_.run_together(std::move(tasks));
  }

  void send(std::vector<Delivery>& by_queue, cedar::Task<> (ScheddLink::*step)()) {
    for (auto& [address, link] : links_) {
      for (ScheddLink::SubmitterSession& session : link.sessions)
        session.delivery = &by_queue[session.queue - snapshot_.queues.data()];
    }
    on_every_link(step);
  }

  void remember(Offer offer, const cycle::Plan& plan) {
    const auto now = std::chrono::steady_clock::now();
    if (offer.max_cores) {
      const cycle::Queue& queue = snapshot_.queues[offer.queue];
      const cycle::ResourceRequest& job = queue.requests[plan.matches[offer.matches.front()].request];
      accounting::PendingMatch& first = offer.pending.front();
      memory_.roundings.add({now,
                             first.slot,
                             first.claim_digest,
                             QueueName{queue},
                             {job.cluster, job.proc},
                             first.amounts["cpus"],
                             first.weight,
                             *offer.max_cores});
    }
    for (accounting::PendingMatch& each : offer.pending)
      memory_.pending.add(std::move(each), now + live_.match_timeout);
  }

  void save_pending(std::span<const Offer> about_to_go) try {
    // The matches must not wait for a database that is known to fail.
    if (store_.last_error()) return;
    std::vector<accounting::PendingMatch> pending;
    for (const Offer& offer : about_to_go)
      pending.insert(pending.end(), offer.pending.begin(), offer.pending.end());
    memory_.pending.save(store_.store(), std::move(pending));
  } catch (const accounting::StoreError& error) {
    warnings_.push_back(fmt::format("a restart would forget this cycle's matches: {}", error.what()));
  }

  LiveSettings& live_;
  LiveMemory& memory_;
  accounting::BufferedStore& store_;
  KeptCycle& kept_;
  cycle::Snapshot& snapshot_ = kept_.snapshot;
  Loop loop_;
  std::vector<std::string> warnings_;
  cycle::Report::Failures failures_;
  Connection connection_;
  classad::Evaluator evaluator_;
  const LiveSlots& slots_ = memory_.slots.slots();
  std::string how_fetched_;
  std::vector<LiveSubmitter> submitters_;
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
                   std::shared_ptr<const cedar::Security> security, std::shared_ptr<LiveMemory> memory,
                   std::string name)
    : state_{new State{{configuration, std::move(security), std::move(name)}, std::move(memory)}} {}

LivePool::~LivePool() = default;

const cycle::CycleSettings& LivePool::settings() const {
  return state_->live.settings;
}

cycle::Report LivePool::run_cycle(accounting::BufferedStore& store) {
  LiveMemory& memory = *state_->memory;
  const auto kept =
      std::make_shared<KeptCycle>(KeptCycle{.lines = memory.lines_for_new_cycle(), .settings = settings()});
  kept->settings->threads = 1;
  LiveCycle source{state_->live, memory, store, *kept};
  KeepingAccounts accounts{{store, state_->live.history}, kept->ledger};
  cycle::Report report = pool::run_cycle(source, accounts, settings());
  memory.last_cycle = kept;
  return report;
}

std::shared_ptr<const KeptCycle> take_last_cycle(LiveMemory& memory) {
  return std::move(memory.last_cycle);
}

}  // namespace parley::pool
