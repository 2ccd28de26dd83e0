#include "negotiator/pool/files/file_pool.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "classad/formats/unreadable.hpp"
#include "negotiator/ads/job_ad.hpp"
#include "negotiator/pool/files/dump.hpp"
#include "negotiator/pool/files/submitter_ads.hpp"
#include "negotiator/process/is_writable.hpp"

namespace parley::pool {

std::vector<accounting::PriorityOverride> readable_overrides(classad::AdFile file) {
  for (std::size_t i = file.ads.size(); i-- > 0;) {
    if (!is_partly_unreadable(file.ads[i])) continue;
    file.ads.erase(file.ads.begin() + static_cast<std::ptrdiff_t>(i));
    file.lines.erase(file.lines.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return accounting::read_overrides(file);
}

FilePool::FilePool(FileInputs inputs) : inputs_{std::move(inputs)} {}

FilePool::FilePool(const DumpTexts& texts, GrantingSchedds grants, std::int64_t now, unsigned threads)
    : FilePool{{.now = now, .plain_pslots = true, .grants = std::move(grants)}} {
  is_loaded_ = true;
  warnings_ = texts.warnings;  // They already name the ads that cannot be read in full.
  const classad::ReadOptions options{.threads = threads, .excuse_limits = true};
  slots_ = read_ad_text(texts.slots, "the pool's slots", expressions_, options);
  jobs_ = read_ad_text(texts.jobs, "the pool's jobs", expressions_, options);
  overrides_ =
      readable_overrides(read_ad_text(texts.priorities, "the pool's priorities", expressions_, options));
  warn_of_unknown_schedds();
  std::ranges::copy(texts.granting_schedds, std::back_inserter(inputs_.grants.names));
  if (texts.submitters)
    take_submitters(read_ad_text(*texts.submitters, "the pool's submitters", expressions_, options));
}

void FilePool::take_submitters(classad::AdFile file) {
  submitters_ = std::move(file);
  for (const cycle::Queue& queue : advertised_.emplace(read_submitter_ads(submitters_))) {
    const bool has_jobs = queue.idle_jobs + queue.running_jobs > 0;
    if (queue.takes_grants && has_jobs && !inputs_.grants.contains(queue.schedd))
      inputs_.grants.names.push_back(queue.schedd);
  }
}

std::vector<std::string> FilePool::warnings() const {
  constexpr std::size_t kMaxNamed = 10;
  std::vector<std::string> all = warnings_;
  if (doubt_) all.push_back(*doubt_);
  std::size_t unnamed = 0;
  for (std::size_t i = 0; i < snapshot_.unseen.size(); ++i) {
    const auto& [schedd, reason, sentence, ids] = snapshot_.unseen[i];
    if (i >= kMaxNamed) {
      unnamed += ids.size();
      continue;
    }
    const std::string more = ids.size() > 1 ? fmt::format(" and {} more", ids.size() - 1) : "";
    all.push_back(
        fmt::format("no slot is sought for job {}.{}{}: {}", ids[0].first, ids[0].second, more, sentence));
  }
  if (unnamed > 0) all.push_back(fmt::format("no slot is sought for {} more idle jobs", unnamed));
  return all;
}

void FilePool::warn_of_unknown_schedds() {
  classad::Evaluator evaluator;
  for (const std::string& name : inputs_.grants.names) {
    const auto is_there = [&](const classad::Ad& job) { return JobAd{job, evaluator}.schedd() == name; };
    if (std::ranges::none_of(jobs_.ads, is_there)) warnings_.push_back(unknown_schedd_warning(name));
  }
}

void FilePool::load(unsigned threads, Stopwatch& watch) {
  if (is_loaded_) return;
  slots_ = read(inputs_.slots, threads, "it is charged, but not matched");
  if (slots_.ads.empty()) {
    warnings_.push_back(to_string(
        Diagnostic{{slots_.name},
                   "the file holds no slots; if the pool is not empty, the command that wrote it failed"}));
  }
  watch.count_as(Phase::read_slots);
  jobs_ = read(inputs_.jobs, threads, "such a value counts as error");
  warn_of_unknown_schedds();
  if (inputs_.submitters) take_submitters(read(*inputs_.submitters, 1, "it is left out"));
  watch.count_as(Phase::read_jobs);
  if (inputs_.priorities) overrides_ = readable_overrides(read(*inputs_.priorities, 1, "it is left out"));
  watch.count_as(Phase::read_priorities);
  is_loaded_ = true;
}

classad::AdFile FilePool::read(const std::filesystem::path& path, unsigned threads,
                               std::string_view if_unreadable) {
  classad::ReadOptions options{.threads = threads, .excuse_limits = true};
  if (inputs_.progress) options.progress = [&](std::size_t bytes) { inputs_.progress(path, bytes); };
  classad::AdFile file = read_ad_file(path, expressions_, options);
  if (inputs_.progress) inputs_.progress(path, std::nullopt);
  if (file.unterminated) {
    const Diagnostic warning{{.file = file.name}, std::string{classad::kUnterminatedWarning}};
    if (inputs_.refuse_unterminated) throw InputError{warning.place, warning.message};
    warnings_.push_back(to_string(warning));
  }
  for (const Diagnostic& doubt : file.doubts) warnings_.push_back(to_string(doubt));
  for (const Diagnostic& ad : unreadable_ads(file))
    warnings_.push_back(to_string(ad).append("; ").append(if_unreadable));
  return file;
}

const cycle::Snapshot& FilePool::fetch(const cycle::CycleSettings& settings, Stopwatch& watch) {
  load(settings.threads, watch);
  snapshot_ = snapshot_of_dumps(slots_, jobs_, settings, inputs_.now, expressions_, arena_, inputs_.grants);
  if (advertised_) {
    use_submitter_ads(*advertised_, snapshot_);
  } else {
    doubt_ = doubt_about_made_up_ads(snapshot_, settings);
  }
  snapshot_.carve_plain_slots = !inputs_.plain_pslots && !inputs_.grants.any();
  watch.count_as(Phase::queue);
  return snapshot_;
}

cycle::Delivered FilePool::deliver(const cycle::Plan& plan, Stopwatch& /*watch*/) {
  // The report gives the time that storing took, so it can only be written afterwards.
  const bool can_deliver = !inputs_.matches || is_writable(inputs_.matches->parent_path() / ".");
  cycle::Delivered delivered(plan.matches.size(), can_deliver);
  return delivered;
}

void FilePool::add_to(cycle::Report& report, const cycle::Outcome& /*outcome*/) {
  const std::vector<std::string> own = warnings();
  report.warnings.insert(report.warnings.begin(), own.begin(), own.end());
}

}  // namespace parley::pool
