#include <fmt/format.h>

#include <map>

#include "config/spelling.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/commands/why_at.hpp"
#include "negotiator/cli/cycle_inputs.hpp"
#include "negotiator/cli/json_output.hpp"
#include "negotiator/cli/load_configuration.hpp"
#include "negotiator/cli/table.hpp"
#include "negotiator/cycle/negotiate.hpp"
#include "negotiator/pool/files/find_in_dump.hpp"

namespace parley::cli {
namespace {

using cycle::JobExplanation;

void print_explanation(const std::string& job, const JobExplanation& explanation) {
  fmt::print("{}\n{}", paragraph("", fmt::format("Job {}: {}", job, explanation.reason)),
             paragraph("", explanation.detail + "."));
  if (!explanation.funnel.empty()) fmt::print("\n  Slots  Left after\n");
  for (const auto& [stage, text, slots] : explanation.funnel)
    fmt::print("{}", paragraph(fmt::format("{:7}  {:5}  ", slots, stage), text));
  if (!explanation.suggestions.empty()) fmt::print("\nWhat would help\n");
  for (const std::string& suggestion : explanation.suggestions)
    fmt::print("{}", paragraph("  - ", suggestion));
}

Json explanation_json(const cycle::JobId& job, const JobExplanation& explanation) {
  Json funnel = Json::array();
  for (const auto& [stage, text, slots] : explanation.funnel)
    funnel.push_back({{"stage", stage}, {"text", text}, {"slots", slots}});
  Json answer{{"job", job.text()},
              {"reason", explanation.reason},
              {"detail", explanation.detail},
              {"funnel", funnel},
              {"suggestions", explanation.suggestions}};
  if (!job.schedd.empty()) answer["schedd"] = job.schedd;
  return answer;
}

void why_job(const cycle::JobId& asked, OfflinePool& offline, const cycle::CycleSettings& settings,
             bool json) {
  const auto [snapshot, ledger] = offline.under(settings);
  const pool::DumpedJob job = pool::find_in_dump(asked, offline.jobs(), snapshot);
  JobExplanation explanation{"not_idle", cycle::status_sentence(job.status)};
  if (job.idle) {
    explanation = negotiate(snapshot, settings, ledger, {.reasons_follow = false})
                      .explain_job(job.idle->queue, job.idle->request);
  } else if (job.is_idle()) {
    explanation = {"excluded", "the job is of the scheduler, local or grid universe, and needs no slot"};
  }
  if (json) return print_json(explanation_json(job.id, explanation));
  print_explanation(job.id.text() + (job.idle ? " of " + snapshot.queues[job.idle->queue].submitter : ""),
                    explanation);
}

accounting::GroupId find_group(const accounting::GroupTree& tree, std::string_view name) {
  if (const auto found = tree.find(name)) return *found;
  std::vector<std::string_view> names;
  for (const accounting::Group& group : tree.groups()) names.emplace_back(group.name);
  const auto nearest = config::nearest_word(name, names, 2);
  throw InputError{{},
                   fmt::format("there is no group '{}'{}", name,
                               nearest ? fmt::format("; did you mean '{}'?", *nearest) : " in GROUP_NAMES")};
}

void why_group(accounting::GroupId group, OfflinePool& offline, const cycle::CycleSettings& settings,
               bool json) {
  const auto [snapshot, ledger] = offline.under(settings);
  cycle::Negotiation negotiation = negotiate(snapshot, settings, ledger);
  negotiation.give_reasons();
  const cycle::Outcome outcome = negotiation.conclude(all_delivered(negotiation.plan()));
  const std::vector<cycle::GroupStep> steps = negotiation.explain_group(group, outcome).steps;
  const std::string& name = settings.groups[group].name;
  if (json) {
    Json answer{{"group", name}};
    for (const auto& [step, value, detail] : steps)
      answer["steps"].push_back({{"step", step}, {"value", value}, {"detail", detail}});
    return print_json(answer);
  }
  fmt::print("{}\n", paragraph("Group ", name));
  for (const auto& [step, value, detail] : steps)
    fmt::print("{}", paragraph(fmt::format("{:10} {:>8}  ", step, number_text(value)), detail));
}

void why_all(OfflinePool& offline, const cycle::CycleSettings& settings, bool json) {
  const auto [snapshot, ledger] = offline.under(settings);
  const cycle::Outcome outcome = dry_run(snapshot, settings, ledger);
  struct Tally {
    std::uint64_t jobs = 0;
    std::string example;
  };
  std::map<cycle::Reason, Tally> tallies;
  for (const cycle::Rejection& rejection : outcome.rejections) {
    const cycle::ResourceRequest& first = snapshot.queues[rejection.queue].requests[rejection.request];
    tallies.try_emplace(rejection.reason, 0, fmt::format("{}.{}", first.cluster, first.proc))
        .first->second.jobs += rejection.jobs;
  }
  Json reasons = Json::array();
  Table table{{{"Reason", Table::Align::left}, {"Jobs"}, {"Such as"}, {"Meaning", Table::Align::left}}};
  std::uint64_t left = 0;
  for (const auto& [reason, tally] : tallies) {
    reasons.push_back({{"reason", code_of(reason)},
                       {"jobs", tally.jobs},
                       {"example", tally.example},
                       {"detail", meaning_of(reason)}});
    table.add_row({std::string{code_of(reason)}, std::to_string(tally.jobs), tally.example,
                   std::string{meaning_of(reason)}});
    left += tally.jobs;
  }
  const std::size_t matched = outcome.matches.size();
  if (json) return print_json({{"idle_jobs", left + matched}, {"matched", matched}, {"reasons", reasons}});
  fmt::print("Idle jobs: {}  Matched by this cycle: {}\n", left + matched, matched);
  if (left > 0) fmt::print("\n{}", table.text());
}

int run_why(const Arguments& arguments) {
  if (arguments.has("at")) return run_why_at(arguments);
  if (arguments.operands.size() + arguments.values("group").size() > 1)
    throw UsageError{"ask about one job or one group"};
  std::optional<cycle::JobId> job;
  if (!arguments.operands.empty()) {
    job = cycle::JobId::parse(arguments.operands[0]);
    if (!job)
      throw UsageError{fmt::format("'{}' is no job; expected 12.0 or SCHEDD#12.0, or --group NAME",
                                   arguments.operands[0])};
  }
  const config::Configuration configuration = load_configuration(arguments, true);
  const cycle::CycleSettings settings{configuration};
  for (const Diagnostic& warning : settings.warnings) warn(to_string(warning));
  std::optional<accounting::GroupId> group;
  if (const auto name = arguments.value("group")) group = find_group(settings.groups, *name);

  OfflinePool offline{arguments, configuration, settings.threads};
  const bool json = arguments.has("json");
  if (job) {
    why_job(*job, offline, settings, json);
  } else if (group) {
    why_group(*group, offline, settings, json);
  } else {
    why_all(offline, settings, json);
  }
  return 0;
}

}  // namespace

Command why_command() {
  return {.name = "why",
          .operands = "[JOB]",
          .summary = "Tell why a job is idle, or how a group came by its share",
          .options = with_input_options({kPrioritiesDatabaseOption,
                                         {"group", "NAME", "Go from this group's quota to its use"},
                                         kAtOption,
                                         {"json", "", "Print JSON"}}),
          .run = run_why};
}

}  // namespace parley::cli
