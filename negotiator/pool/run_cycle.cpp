#include "negotiator/pool/run_cycle.hpp"

#include "negotiator/cycle/negotiate.hpp"
#include "negotiator/cycle/report/history_of.hpp"

namespace parley::pool {
namespace {

cycle::Outcome decide_and_deliver(const Fetched& inputs, const cycle::CycleSettings& settings,
                                  PoolSource& source, Stopwatch& watch) {
  const cycle::NegotiateOptions options{.on_indexed = [&] { watch.count_as(Phase::index); }};
  cycle::Negotiation negotiation = negotiate(inputs.snapshot, settings, inputs.ledger, options);
  watch.count_as(Phase::match);
  const cycle::Delivered delivered = source.deliver(negotiation.plan(), watch);
  negotiation.give_reasons();
  watch.count_as(Phase::reasons);
  source.tell_reasons(negotiation.rejections(), watch);
  return negotiation.conclude(delivered);
}

accounting::CycleRecord record_of(cycle::Outcome outcome, std::int64_t now,
                                  std::span<const accounting::PriorityOverride> overrides,
                                  const cycle::Report::Seconds& seconds) {
  return {.now = now,
          .use = std::move(outcome.use),
          .groups = std::move(outcome.groups),
          .partitions = std::move(outcome.partitions),
          .holdings = std::move(outcome.holdings),
          .overrides = {overrides.begin(), overrides.end()},
          .matches = outcome.matches.size(),
          .slots = outcome.slots,
          .idle_jobs = outcome.idle_jobs,
          .read_seconds = seconds.read,
          .negotiate_seconds = seconds.negotiate,
          .waiting = std::move(outcome.waiting)};
}

}  // namespace

Fetched fetch_inputs(PoolSource& source, Accounts& accounts, const cycle::CycleSettings& settings,
                     Stopwatch& watch) {
  const cycle::Snapshot& snapshot = source.fetch(settings, watch);
  Fetched inputs{snapshot, accounts.begin_cycle(snapshot.now, settings)};
  accounting::apply(inputs.ledger, source.overrides());
  watch.count_as(Phase::read_priorities);
  return inputs;
}

cycle::Report run_cycle(PoolSource& source, Accounts& accounts, const cycle::CycleSettings& settings) {
  Stopwatch watch;
  const Fetched inputs = fetch_inputs(source, accounts, settings, watch);
  cycle::Outcome outcome = decide_and_deliver(inputs, settings, source, watch);
  watch.count_as(Phase::reasons);

  cycle::Report report = make_report(inputs.snapshot, settings, outcome);
  source.add_to(report, outcome);
  accounting::CycleRecord record =
      record_of(std::move(outcome), inputs.snapshot.now, source.overrides(), watch.seconds());
  const bool lists_every_job = inputs.snapshot.lists_every_job && inputs.snapshot.unseen.empty();
  record.history_limits = accounts.history_limits();
  record.history = record.history_limits.keeps_any() ? history_of(report, settings.groups, lists_every_job)
                                                     : accounting::CycleHistory{};
  accounts.end_cycle(std::move(record), settings);
  watch.count_as(Phase::store);

  report.seconds = watch.seconds();
  report.phases = watch.phases();
  report.htcondor_phases = watch.htcondor_phases();
  return report;
}

std::vector<std::string> run_bare_cycle(PoolSource& source, Accounts& accounts,
                                        const cycle::CycleSettings& settings) {
  Stopwatch unread;
  const Fetched inputs = fetch_inputs(source, accounts, settings, unread);
  cycle::Negotiation negotiation =
      negotiate(inputs.snapshot, settings, inputs.ledger, {.reasons_follow = false});
  cycle::Outcome outcome = negotiation.conclude(source.deliver(negotiation.plan(), unread));
  std::vector<std::string> warnings = std::move(outcome.warnings);
  accounts.end_cycle(record_of(std::move(outcome), inputs.snapshot.now, source.overrides(), {}), settings);
  return warnings;
}

}  // namespace parley::pool
