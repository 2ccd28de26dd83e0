#include "negotiator/daemon/storage/match_log.hpp"

#include <array>
#include <chrono>
#include <ctime>
#include <system_error>

#include <fmt/chrono.h>
#include <fmt/compile.h>

#include "negotiator/process/printable.hpp"

namespace parley::daemon {
namespace {

using cycle::Report;

std::string_view or_no_address(std::string_view address) {
  return address.empty() ? "<0.0.0.0:0>" : address;
}

std::string displaced_by(const Report::Match& match) {
  if (match.preempts.empty()) return "none";
  if (match.victims.front() != match.slot) return fmt::format("{} dslots", match.victims.size());
  if (match.remote_user == match.preempts) return std::string{match.preempts};
  return fmt::format("{} (AccountingGroup={})", match.remote_user.empty() ? "none" : match.remote_user,
                     match.preempts);
}

/// The nearest of the few phrases that scripts know from HTCondor.
std::string phrase_for(const cycle::Rejection& rejection) {
  switch (rejection.reason) {
    case cycle::Reason::concurrency_limit:
      return fmt::format("concurrency limit {} reached", rejection.subject);
    case cycle::Reason::resource_cap:
    case cycle::Reason::group_quota:
    case cycle::Reason::ceiling:
    case cycle::Reason::fair_share:
      return "submitter limit exceeded";
    default:
      return "no match found";
  }
}

class MatchLogLines {
 public:
  MatchLogLines(const Report& report, const std::string& time_format) : report_{report} {
    const std::tm now = fmt::localtime(report.now);
    std::array<char, 100> stamp{};
    head_.assign(stamp.data(), std::strftime(stamp.data(), stamp.size(), time_format.c_str(), &now));
    head_ += "       ";
  }

  void add(const Report::Match& match) {
    fmt::format_to(fmt::appender(line_), FMT_COMPILE("Matched {}.{} {} {} preempting {} {} {}"),
                   match.cluster, match.proc, match.submitter, address_of(match.schedd), displaced_by(match),
                   or_no_address(match.startd), match.slot);
    end_line();
  }

  void add(const Report::Idle& idle, const cycle::Rejection& rejection) {
    fmt::format_to(fmt::appender(line_), "Rejected {}.{} {} {}: {}", idle.cluster, idle.first_proc,
                   idle.submitter, address_of(idle.schedd), phrase_for(rejection));
    end_line();
  }

  std::string text;

 private:
  std::string_view address_of(std::string_view schedd) {
    if (schedd != schedd_) {
      const auto found = report_.schedd_addresses.find(std::string{schedd});
      schedd_ = schedd;
      schedd_address_ = found == report_.schedd_addresses.end() ? std::string_view{} : found->second;
    }
    return or_no_address(schedd_address_);
  }

  void end_line() {
    text.append(head_).append(printable({line_.data(), line_.size()})).push_back('\n');
    line_.clear();
  }

  const Report& report_;
  std::string head_;
  fmt::memory_buffer line_;
  // Lines come in long runs of one schedd.
  std::optional<std::string_view> schedd_;
  std::string_view schedd_address_;
};

std::string lines_of(const Report& report, const std::string& time_format) {
  MatchLogLines lines{report, time_format};
  for (const Report::Match& match : report.matches) lines.add(match);
  const cycle::Rejection* previous = nullptr;
  for (const Report::Idle& idle : report.idle) {
    const cycle::Rejection& rejection = report.rejections[idle.rejection];
    // HTCondor never sees a job that a constraint excludes.
    if (std::exchange(previous, &rejection) != &rejection && rejection.reason != cycle::Reason::excluded)
      lines.add(idle, rejection);
  }
  return std::move(lines.text);
}

}  // namespace

void log_matches(const settings::MatchLog& log, Report& report) {
  const auto start = std::chrono::steady_clock::now();
  try {
    log.file.append(lines_of(report, log.time_format));
  } catch (const std::system_error& error) {
    report.warnings.push_back(fmt::format("NEGOTIATOR_MATCH_LOG misses this cycle: {}", error.what()));
  }
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  report.phases.push_back({"match_log", seconds});
  report.seconds.commit += seconds;
}

}  // namespace parley::daemon
