#include "negotiator/cli/commands/why_at.hpp"

#include <fmt/format.h>

#include "accounting/store/store.hpp"
#include "negotiator/cli/commands/past_answer.hpp"
#include "negotiator/cli/commands/past_words.hpp"
#include "negotiator/cli/database_option.hpp"
#include "negotiator/cli/date_option.hpp"
#include "negotiator/cli/json_output.hpp"
#include "negotiator/cli/table.hpp"

namespace parley::cli {
namespace {

Json past_answer_json(const PastAnswer& answer, std::int64_t time) {
  Json json{{"job", answer.job},
            {"time", time},
            {"reason", answer.reason},
            {"detail", answer.detail},
            {"inferred", answer.is_inferred}};
  if (answer.since) json["since"] = *answer.since;
  if (answer.slot) json["slot"] = *answer.slot;
  if (const auto& queue = answer.queue) {
    if (!queue->schedd.empty()) json["schedd"] = queue->schedd;
    json.update({{"submitter", queue->submitter}, {"group", queue->group}, {"priority", queue->priority}});
  }
  json["notes"] = answer.notes;
  return json;
}

void print_past_answer(const PastAnswer& answer, std::int64_t time) {
  const auto line = [](std::string_view lead, const std::string& text) {
    fmt::print("{}", paragraph(lead, text));
  };
  line("", fmt::format("Job {}{}: {}{}", answer.job, answer.queue ? " of " + answer.queue->submitter : "",
                       answer.reason, answer.is_inferred ? " (inferred)" : ""));
  line("", answer.detail + ".");
  line("\nCycle     ", time_text(time));
  const bool is_older = answer.since && *answer.since != time;
  if (is_older) line("Since     ", time_text(*answer.since) + ", when the figures were taken");
  if (answer.queue)
    line("Priority  ", number_text(answer.queue->priority) + (is_older ? " at that time" : ""));
  for (const std::string& note : answer.notes) fmt::print("\n{}", paragraph("Note: ", note + "."));
}

}  // namespace

int run_why_at(const Arguments& arguments) {
  for (const auto& [option, values] : arguments.options) {
    constexpr std::array kAllowed{"at", "db", "config", "local-name", "json"};
    if (std::ranges::count(kAllowed, option) == 0)
      throw UsageError{fmt::format("--at asks the database about a job, and does not go with --{}", option)};
  }
  if (arguments.operands.size() != 1) throw UsageError{"--at needs one job"};
  const accounting::JobFilter job = job_filter(arguments.operands[0]);
  const std::int64_t moment = date_option(arguments, "at").value_or(0);
  const std::filesystem::path path = database_path(arguments);

  const accounting::JobPast past = accounting::Store::open_for_reading(path).job_past(job, moment);
  if (!past.cycle)
    throw InputError{{path.string()},
                     past.next_cycle ? record_begins(past.next_cycle->time) : std::string{kNoRecord}};
  const PastAnswer answer = answer_from(past, *past.cycle, job, moment);
  if (arguments.has("json")) {
    print_json(past_answer_json(answer, past.cycle->time));
  } else {
    print_past_answer(answer, past.cycle->time);
  }
  return 0;
}

}  // namespace parley::cli
