#include "negotiator/cli/simulation/simulation_inputs.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "classad/formats/unreadable.hpp"
#include "negotiator/cli/cycle_inputs.hpp"
#include "negotiator/cli/load_configuration.hpp"
#include "negotiator/cli/reading_progress.hpp"
#include "negotiator/cli/table.hpp"

namespace parley::cli {

SimulationInputs::SimulationInputs(const Arguments& arguments) : arguments_{arguments} {
  if (arguments.has("slots") != arguments.has("history"))
    throw UsageError{"give both --slots and --history, or neither to ask the live pool"};
  std::vector<std::string> files;
  for (const char* option : {"slots", "history", "priorities"})
    std::ranges::move(arguments.values(option), std::back_inserter(files));
  refuse_two_pipes(files);

  configuration_ = load_configuration(arguments, true);
  if (arguments.has("slots")) return;
  live_ = fetch_live_pool(arguments, configuration_, pool::Jobs::in_histories);
  configuration_ = live_->configuration;
  std::ranges::for_each(live_->warnings, warn);
}

classad::AdFile SimulationInputs::read_file(const std::string& path, classad::ReadOptions options) {
  ReadingProgress progress;
  options.progress = [&](std::size_t bytes) { progress(path, bytes); };
  classad::AdFile file = read_ad_file(path, expressions_, options);
  progress(path, std::nullopt);
  for (const Diagnostic& doubt : file.doubts) warn(to_string(doubt));
  if (file.unterminated) warn(to_string(Diagnostic{{file.name}, std::string{classad::kUnterminatedWarning}}));
  return file;
}

void SimulationInputs::read(std::span<const simulation::Model> models) {
  const classad::ReadOptions options{.threads = models.front().reading_threads, .excuse_limits = true};
  slots_ = live_ ? read_ad_text(live_->slots, "the pool's slots", expressions_, options)
                 : read_file(*arguments_.value("slots"), options);
  for (const Diagnostic& slot : unreadable_ads(slots_)) warn(to_string(slot) + "; the slot is left out");
  machines_.emplace(slots_, models.front().settings, expressions_);
  if (const std::size_t count = machines_->backfill_slots(); count > 0)
    warn(fmt::format("backfill slots are not modelled, so the simulation leaves out {}",
                     counted(count, "slot")));
  if (const auto path = arguments_.value("priorities")) {
    accounts_ = pool::readable_overrides(read_file(*path, options));
  } else if (live_) {
    accounts_ = pool::readable_overrides(
        read_ad_text(live_->priorities, "the pool's priorities", expressions_, options));
  }
  read_history(models, options);

  pool::GrantingSchedds grants = granting_schedds(arguments_);
  for (const std::string& name : grants.names) {
    if (std::ranges::count(history_.workload.queues, name, &simulation::JobQueue::schedd) == 0)
      warn(pool::unknown_schedd_warning(name));
  }
  if (live_) std::ranges::copy(live_->granting_schedds, std::back_inserter(grants.names));
  for (const simulation::JobQueue& queue : history_.workload.queues) {
    if (queue.takes_grants) grants.names.push_back(queue.schedd);
  }
  for (simulation::JobQueue& queue : history_.workload.queues)
    queue.takes_grants = grants.contains(queue.schedd);
  live_.reset();
}

void SimulationInputs::read_history(std::span<const simulation::Model> models, classad::ReadOptions options) {
  simulation::HistoryReader& reader = reader_.emplace(*machines_, models, expressions_);
  options.take_part = [&](const classad::AdFile& part) { reader.add(part); };
  std::vector<std::string> sources;
  const auto add_rest = [&](const classad::AdFile& rest) {
    reader.add(rest);
    sources.push_back(rest.name);
  };
  if (live_) add_rest(read_ad_text(live_->jobs, "the pool's history", expressions_, options));
  for (const std::string& path : arguments_.values("history")) add_rest(read_file(path, options));
  history_ = reader.finish(fmt::to_string(fmt::join(sources, ", ")));
}

}  // namespace parley::cli
