#include "negotiator/pool/files/dump_files.hpp"

#include <algorithm>

#include "negotiator/pool/files/dump.hpp"

namespace parley::pool {

DumpFiles::DumpFiles(FileInputs inputs, unsigned threads, Stopwatch& watch) : inputs_{std::move(inputs)} {
  // Any user can write a job's expressions, so one that is too large must cost only that job.
  job_expressions_.excuse_limits(excused_);
  slots_ = read(inputs_.slots, expressions_, threads);
  watch.phase_ended("read_slots");
  jobs_ = read(inputs_.jobs, job_expressions_, threads);
  watch.phase_ended("read_jobs");
  if (inputs_.priorities) overrides_ = accounting::read_overrides(read(*inputs_.priorities, expressions_, 1));
}

DumpFiles::DumpFiles(const DumpTexts& texts, std::int64_t now, unsigned threads)
    : inputs_{.now = now, .plain_pslots = true}, warnings_{texts.warnings} {
  job_expressions_.excuse_limits(excused_);
  slots_ = read_ad_text(texts.slots, "the pool's slots", expressions_, {.threads = threads});
  jobs_ = read_ad_text(texts.jobs, "the pool's jobs", job_expressions_, {.threads = threads});
  overrides_ =
      accounting::read_overrides(read_ad_text(texts.priorities, "the pool's priorities", expressions_));
}

classad::AdFile DumpFiles::read(const std::filesystem::path& path, classad::ExprPool& pool,
                                unsigned threads) {
  classad::ReadOptions options{.threads = threads};
  if (inputs_.progress) options.progress = [&](std::size_t bytes) { inputs_.progress(path, bytes); };
  classad::AdFile file = read_ad_file(path, pool, options);
  if (inputs_.progress) inputs_.progress(path, std::nullopt);
  if (file.unterminated) {
    const Diagnostic doubt{{.file = file.name},
                           "the last line has no line end, so the file may have been cut short"};
    if (inputs_.refuse_unterminated) throw InputError{doubt.place, doubt.message};
    warnings_.push_back(to_string(doubt));
  }
  return file;
}

cycle::Snapshot DumpFiles::snapshot(const cycle::CycleSettings& settings) {
  cycle::Snapshot snapshot = snapshot_of_dumps(slots_, jobs_, settings, inputs_.now, arena_);
  snapshot.carve_plain_slots = !inputs_.plain_pslots;
  return snapshot;
}

std::vector<std::string> DumpFiles::warnings() const {
  std::vector<std::string> all = warnings_;
  // Two threads may have met them in either order.
  const auto first =
      std::ranges::min_element(excused_, {}, [](const Diagnostic& each) { return each.place.line; });
  if (first != excused_.end()) all.push_back(to_string(*first) + "; such an expression counts as error");
  return all;
}

}  // namespace parley::pool
