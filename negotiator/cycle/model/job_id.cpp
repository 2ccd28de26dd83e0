#include "negotiator/cycle/model/job_id.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <vector>

#include "classad/ascii.hpp"

namespace parley::cycle {

std::optional<JobId> JobId::parse(std::string_view text) {
  JobId id;
  text = ascii::trim(text);
  if (const std::size_t mark = text.find('#'); mark != std::string_view::npos) {
    id.schedd = text.substr(0, mark);
    text = text.substr(mark + 1, text.find('#', mark + 1) - mark - 1);
  }
  const char* const end = text.data() + text.size();
  auto read = std::from_chars(text.data(), end, id.cluster);
  id.any_proc = read.ptr == end;
  if (read.ec == std::errc{} && read.ptr != end && *read.ptr == '.')
    read = std::from_chars(read.ptr + 1, end, id.proc);
  if (read.ec != std::errc{} || read.ptr != end || id.cluster < 0 || id.proc < 0) return std::nullopt;
  return id;
}

bool JobId::may_be_at(std::string_view schedd_name) const {
  return schedd.empty() || ascii::iequals(schedd, schedd_name);
}

std::string JobId::text() const {
  return fmt::format("{}.{}", cluster, proc);
}

std::string JobId::full_text() const {
  return schedd.empty() ? text() : schedd + "#" + text();
}

std::vector<std::string> full_texts(std::span<const JobId> jobs) {
  std::vector<std::string> texts;
  for (const JobId& job : jobs) texts.push_back(job.full_text());
  return texts;
}

std::string problem_with(const JobId& asked, std::span<const JobId> found) {
  const std::string number = asked.any_proc ? std::to_string(asked.cluster) : asked.text();
  if (found.empty())
    return fmt::format("there is no job {}{}{}", number, asked.schedd.empty() ? "" : " at ", asked.schedd);
  if (found.size() == 1) return "";
  return fmt::format("{} is ambiguous; ask about {}", number, fmt::join(full_texts(found), " or "));
}

std::string status_sentence(std::int64_t job_status) {
  constexpr std::array kStates{"running", "removed", "completed", "held", "sending its output", "suspended"};
  const bool is_known = job_status >= 2 && job_status < 2 + std::ssize(kStates);
  return is_known ? fmt::format("the job is {}", kStates.at(job_status - 2))
                  : fmt::format("the job has JobStatus {}", job_status);
}

}  // namespace parley::cycle
