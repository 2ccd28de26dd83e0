#include "negotiator/cli/commands/past_words.hpp"

#include <fmt/format.h>

#include "negotiator/cli/command.hpp"
#include "negotiator/cli/table.hpp"
#include "negotiator/cycle/model/job_id.hpp"

namespace parley::cli {

accounting::JobFilter job_filter(std::string_view text) {
  const auto job = cycle::JobId::parse(text);
  if (!job) throw UsageError{fmt::format("'{}' is no job; expected 12, 12.0 or SCHEDD#12.0", text)};
  return {job->schedd, job->cluster, job->any_proc ? std::nullopt : std::optional<std::int64_t>{job->proc}};
}

std::string record_begins(std::int64_t time) {
  return fmt::format("the record does not reach that far back: it begins at {}", time_text(time));
}

std::string preemption_text(const accounting::PastMatch& match) {
  if (match.preempts.empty()) return "";
  if (match.victims == std::vector{match.slot}) return ", by preempting " + match.preempts;
  return fmt::format(", by preempting {} on {}", match.preempts, fmt::join(match.victims, ", "));
}

std::string place_text(const accounting::PastMatch& match) {
  return match.partition.empty() ? match.slot
                                 : fmt::format("{} in partition {}", match.slot, match.partition);
}

}  // namespace parley::cli
