#include <unistd.h>

#include <future>

#include "config/deciding_knobs.hpp"
#include "negotiator/cli/change.hpp"
#include "negotiator/cli/change_notes.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/cycle_inputs.hpp"
#include "negotiator/cli/load_configuration.hpp"
#include "negotiator/cli/simulation/simulation_inputs.hpp"
#include "negotiator/cli/simulation/study.hpp"
#include "negotiator/process/is_writable.hpp"
#include "negotiator/process/replace_file.hpp"

namespace parley::cli {
namespace {

using simulation::Model;
using simulation::Run;

config::KnobEffect effect_in_simulation(std::string_view name) {
  if (ascii::iequals(name, "SLOT_WEIGHT"))
    return {true, "is given to every slot, so the runs count use in different units"};
  if (config::effect_of(name).decides || simulation::is_modelled(name)) return {.decides = true};
  return {.caveat = "is not modelled, so its effect is not shown; slots keep the policy that their ads have"};
}

/// Side by side, with a bar on a terminal.
std::vector<Run> run_all(const SimulationInputs& inputs, std::span<const Model> models) {
  constexpr std::size_t kBarWidth = 40;
  const simulation::Workload& workload = inputs.history().workload;
  std::atomic<std::size_t> jobs_done = 0;
  std::vector<std::future<Run>> running;
  for (const Model& model : models) {
    running.push_back(std::async(std::launch::async, [&] {
      return simulate(inputs.machines(), workload, model, inputs.accounts(), jobs_done);
    }));
  }
  const bool shows_bar = isatty(STDERR_FILENO) != 0;
  for (const std::future<Run>& run : running) {
    while (shows_bar && run.wait_for(std::chrono::milliseconds{200}) == std::future_status::timeout) {
      const std::size_t percent = jobs_done * 100 / (workload.jobs.size() * models.size());
      fmt::print(stderr, "Simulating [{:<{}}] {}%\x1b[K\r", std::string(percent * kBarWidth / 100, '#'),
                 kBarWidth, percent);
    }
  }
  if (shows_bar) fmt::print(stderr, "\x1b[K");
  std::vector<Run> runs(running.size());
  std::ranges::transform(running, runs.begin(), &std::future<Run>::get);
  return runs;
}

Study study_of(const SimulationInputs& inputs, std::span<const Model> models, std::span<const Run> runs,
               const Change& change) {
  const simulation::History& history = inputs.history();
  const simulation::Workload& workload = history.workload;
  std::int64_t end = last_end(workload, history.stays);
  for (const Run& run : runs) end = std::max(end, last_end(workload, run.stays));
  Study study{inputs.machines(), history, change.text(), timeline_of(workload, end)};
  const auto summary_of = [&](std::span<const simulation::Stay> stays, const Model& model,
                              std::span<const double> quotas) {
    return summarise(stays, workload, inputs.machines(), model.settings, quotas, study.timeline);
  };
  if (!history.stays.empty())
    study.sides.push_back({"recorded", summary_of(history.stays, models.front(), {})});
  for (std::size_t i = 0; i < runs.size(); ++i) {
    study.sides.push_back({i == 0 ? "as it is" : "changed",
                           summary_of(runs[i].stays, models[i], runs[i].quotas), &models[i], &runs[i]});
  }
  return study;
}

bool has_unused_claim_life(const Model& model, const simulation::Workload& workload) {
  return model.claim_life && std::ranges::none_of(workload.queues, [&](const simulation::JobQueue& queue) {
           return model.takes_grants(queue);
         });
}

/// A run can take minutes, so this comes first.
void check_output(const std::filesystem::path& path, const Arguments& arguments) {
  const auto refuse = [&](std::string_view problem) {
    throw InputError{{path.string()}, std::string{problem}};
  };
  if (path == "-" || is_directory(path)) refuse("expected the name of a file to write");
  if (!is_writable(path.parent_path() / ".")) refuse("its folder is missing, or cannot be written");
  for (const char* option : {"config", "with", "slots", "history", "priorities"}) {
    std::error_code is_missing;
    for (const std::string& input : arguments.values(option)) {
      if (equivalent(path, input, is_missing)) refuse("the file is also an input, and would be replaced");
    }
  }
}

int run_simulate(const Arguments& arguments) {
  const Change change{arguments};
  for (const char* option : {"html", "starts"}) {
    if (const auto path = arguments.value(option)) check_output(*path, arguments);
  }
  SimulationInputs inputs{arguments};
  const config::Configuration& present = inputs.configuration();
  const config::Configuration changed = change.applied_to(present);
  std::vector<Model> models{Model{present}};
  if (!change.is_empty()) {
    // The startds would read it too.
    const bool weighs_anew = !config::has_same_value("SLOT_WEIGHT", present, changed);
    models.emplace_back(weighs_anew ? changed.with("FORCE_NEGOTIATOR_SLOT_WEIGHT = true") : changed);
    warn_of_new_findings(present, changed);
  }
  inputs.read(models);

  const std::vector<Run> runs = run_all(inputs, models);
  std::set<std::string> warnings;
  for (const Run& run : runs) warnings.insert(run.warnings.begin(), run.warnings.end());
  std::ranges::for_each(warnings, warn);
  Study study = study_of(inputs, models, runs, change);
  study.notes = notes_on_changes(present, changed, effect_in_simulation);
  if (has_unused_claim_life(models.back(), inputs.history().workload))
    study.notes.emplace_back(
        "PARLEY_CLAIM_LIFE has no effect, since no schedd takes grants; ParleyGrants=true turns them on.");

  if (const auto path = arguments.value("html")) replace_file(*path, study_page(study));
  if (const auto path = arguments.value("starts"))
    replace_file_by(*path, [&](const std::filesystem::path& draft) { write_starts(study, draft); });
  if (arguments.has("json")) {
    print_study_json(study);
  } else {
    fmt::print("{}", study_text(study));
  }
  return 0;
}

}  // namespace

Command simulate_command() {
  return {.name = "simulate",
          .operands = "[NAME=VALUE]...",
          .summary = "Replay past jobs, as configured and under other settings",
          .options = {kConfigOption,
                      kLocalNameOption,
                      kSlotsOption,
                      {"history", "FILE", "What condor_history -long prints; may be repeated"},
                      {"priorities", "FILE", "Factors, ceilings and floors, from condor_userprio -long"},
                      kGrantsOption,
                      kGrantsAtOption,
                      kSetOption,
                      kWithOption,
                      {"json", "", "Print JSON"},
                      {"html", "FILE", "Also write a report with charts"},
                      {"starts", "FILE", "Also write a line of JSON for each start of a job"}},
          .run = run_simulate};
}

}  // namespace parley::cli
