#include "negotiator/pool/files/file_pool.hpp"

#include <algorithm>

#include "negotiator/pool/files/dump.hpp"
#include "negotiator/process/is_writable.hpp"

namespace parley::pool {

FilePool::FilePool(FileInputs inputs) : inputs_{std::move(inputs)} {
  // Any user can write a job's expressions, so one that is too large must cost only that job.
  job_expressions_.excuse_limits(excused_);
}

FilePool::FilePool(const DumpTexts& texts, std::int64_t now, unsigned threads)
    : FilePool{{.now = now, .plain_pslots = true}} {
  is_loaded_ = true;
  warnings_ = texts.warnings;
  slots_ = read_ad_text(texts.slots, "the pool's slots", expressions_, {.threads = threads});
  jobs_ = read_ad_text(texts.jobs, "the pool's jobs", job_expressions_, {.threads = threads});
  overrides_ =
      accounting::read_overrides(read_ad_text(texts.priorities, "the pool's priorities", expressions_));
}

void FilePool::load(unsigned threads, Stopwatch& watch) {
  if (is_loaded_) return;
  slots_ = read(inputs_.slots, expressions_, threads);
  watch.count_as(Phase::read_slots);
  jobs_ = read(inputs_.jobs, job_expressions_, threads);
  watch.count_as(Phase::read_jobs);
  if (inputs_.priorities) overrides_ = accounting::read_overrides(read(*inputs_.priorities, expressions_, 1));
  watch.count_as(Phase::read_priorities);
  is_loaded_ = true;
}

classad::AdFile FilePool::read(const std::filesystem::path& path, classad::ExprPool& pool, unsigned threads) {
  classad::ReadOptions options{.threads = threads};
  if (inputs_.progress) options.progress = [&](std::size_t bytes) { inputs_.progress(path, bytes); };
  classad::AdFile file = read_ad_file(path, pool, options);
  if (inputs_.progress) inputs_.progress(path, std::nullopt);
  if (file.unterminated) {
    const Diagnostic warning{{.file = file.name},
                             "the last line has no line end, so the file may have been cut short"};
    if (inputs_.refuse_unterminated) throw InputError{warning.place, warning.message};
    warnings_.push_back(to_string(warning));
  }
  return file;
}

const cycle::Snapshot& FilePool::fetch(const cycle::CycleSettings& settings, Stopwatch& watch) {
  load(settings.threads, watch);
  snapshot_ = snapshot_of_dumps(slots_, jobs_, settings, inputs_.now, arena_);
  snapshot_.carve_plain_slots = !inputs_.plain_pslots;
  watch.count_as(Phase::queue);
  return snapshot_;
}

cycle::Delivered FilePool::deliver(const cycle::Plan& plan, std::span<const cycle::Rejection> /*reasons*/,
                                   Stopwatch& /*watch*/) {
  // The report gives the time that storing took, so it can only be written afterwards.
  const bool can_deliver = !inputs_.matches || is_writable(inputs_.matches->parent_path() / ".");
  cycle::Delivered delivered(plan.matches.size(), can_deliver);
  return delivered;
}

void FilePool::add_to(cycle::Report& report, const cycle::Outcome& /*outcome*/) {
  const std::vector<std::string> own = warnings();
  report.warnings.insert(report.warnings.begin(), own.begin(), own.end());
}

std::vector<std::string> FilePool::warnings() const {
  std::vector<std::string> all = warnings_;
  // Two threads may have met them in either order.
  const auto first =
      std::ranges::min_element(excused_, {}, [](const Diagnostic& each) { return each.place.line; });
  if (first != excused_.end()) all.push_back(to_string(*first) + "; such an expression counts as error");
  return all;
}

}  // namespace parley::pool
