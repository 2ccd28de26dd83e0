#include "negotiator/pool/files/file_pool.hpp"

namespace parley::pool {

cycle::Report run_file_cycle(const FileInputs& inputs, const cycle::CycleSettings& settings,
                             accounting::BufferedStore* books) {
  Stopwatch watch;
  DumpFiles dumps{inputs, settings.threads, watch};
  accounting::Ledger ledger = books != nullptr
                                  ? books->begin_cycle(inputs.now, settings.groups, settings.priorities)
                                  : accounting::Ledger{.updated = inputs.now};
  accounting::apply(ledger, dumps.overrides());
  watch.phase_ended("read_priorities");
  accounting::CycleRecord record{
      .now = inputs.now, .overrides = dumps.overrides(), .read_seconds = watch.lap()};

  const cycle::Snapshot snapshot = dumps.snapshot(settings);
  watch.phase_ended("queue");
  const cycle::Plan plan = negotiate(snapshot, settings, ledger, match::make_indexed_matcher, &watch);
  watch.phase_ended("reasons");
  record.negotiate_seconds = watch.lap();

  cycle::Report report = make_report(snapshot, settings, plan);
  const std::vector<std::string> warnings = dumps.warnings();
  report.warnings.insert(report.warnings.begin(), warnings.begin(), warnings.end());
  report.seconds = {.read = record.read_seconds, .negotiate = record.negotiate_seconds};
  if (books != nullptr) {
    add_to_record(record, plan);
    books->end_cycle(std::move(record), settings.groups, settings.priorities);
  }
  watch.phase_ended("store");
  report.seconds.commit = watch.lap();
  report.phases = std::move(watch.phases);
  return report;
}

}  // namespace parley::pool
