#include <fmt/format.h>

#include "negotiator/cli/answer_text.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/commands/why_at.hpp"
#include "negotiator/cli/cycle_inputs.hpp"
#include "negotiator/cli/json_output.hpp"
#include "negotiator/cli/load_configuration.hpp"
#include "negotiator/pool/files/dump_inquiry.hpp"
#include "negotiator/pool/query/ask_parleyd.hpp"

namespace parley::cli {
namespace {

using cycle::Question;
using About = Question::About;

/// Throws UsageError.
Question question_of(const Arguments& arguments) {
  std::vector<Question> asked;
  for (const std::string& job : arguments.operands) {
    if (!cycle::JobId::parse(job)) {
      throw UsageError{fmt::format(
          "'{}' is no job; expected 12.0 or SCHEDD#12.0, or --group NAME, --submitter NAME or --pool", job)};
    }
    asked.push_back({About::job, job});
  }
  for (const std::string& name : arguments.values("group")) asked.push_back({About::group, name});
  for (const std::string& name : arguments.values("submitter")) asked.push_back({About::submitter, name});
  if (arguments.has("pool")) asked.push_back({About::pool});
  if (asked.size() > 1) throw UsageError{"ask about one job, one group, one submitter or the pool"};
  return asked.empty() ? Question{} : asked.front();
}

/// Nothing if the options describe another cycle than the daemon's, or if no parleyd answers.
std::optional<cycle::Answer> ask_daemon(const Question& question, const Arguments& arguments,
                                        const config::Configuration& own) {
  constexpr std::array kInputs{"db", "now", "grants", "grants-at"};
  if (names_files(arguments) ||
      std::ranges::any_of(kInputs, [&](const char* option) { return arguments.has(option); }))
    return std::nullopt;
  std::vector<std::string> warnings;
  auto answer = pool::ask_parleyd(own, question, warnings);
  for (const std::string& warning : warnings) warn(warning);
  if (answer && arguments.has("config"))
    (*answer)["notes"].push_back(
        "The negotiator used its own configuration, not that of --config; parley whatif tries changes");
  return answer;
}

cycle::Answer work_out(const Question& question, const Arguments& arguments,
                       const config::Configuration& own) {
  OfflinePool offline{arguments, own};
  const cycle::CycleSettings& settings = offline.settings();
  for (const Diagnostic& warning : settings.warnings) warn(to_string(warning));
  const auto [snapshot, ledger] = offline.under(settings);
  return pool::DumpInquiry{offline.jobs(), snapshot, settings, ledger}.answer(question);
}

int run_why(const Arguments& arguments) {
  if (arguments.has("at")) return run_why_at(arguments);
  const Question question = question_of(arguments);
  const config::Configuration own = load_configuration(arguments, true);
  auto answer = ask_daemon(question, arguments, own);
  if (!answer) answer = work_out(question, arguments, own);
  if (arguments.has("json")) {
    print_json(*answer);
  } else {
    fmt::print("{}", answer_text(question.about, *answer));
  }
  return 0;
}

}  // namespace

Command why_command() {
  return {.name = "why",
          .operands = "[JOB]",
          .summary = "Tell why jobs wait, and why resources stand idle",
          .options =
              with_input_options({kPrioritiesDatabaseOption,
                                  {"group", "NAME", "Go from this group's quota to its use"},
                                  {"submitter", "NAME", "Show this submitter's share, limits and idle jobs"},
                                  {"pool", "", "Show what stands idle, and why"},
                                  kAtOption,
                                  {"json", "", "Print JSON"}}),
          .run = run_why};
}

}  // namespace parley::cli
