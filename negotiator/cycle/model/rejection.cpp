#include "negotiator/cycle/model/rejection.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include <fmt/core.h>

namespace parley::cycle {

namespace {

struct Words {
  std::string_view code;
  std::string_view meaning;
  std::string_view rule{};
};

constexpr std::array<Words, kReasons> kWords = {{
    {"excluded", "A job or submitter constraint leaves them out"},
    {"never_fits", "No slot would match, even in an empty pool"},
    {"pool_busy", "No suitable slot has room now"},
    {"group_quota", "Their group is at its quota"},
    {"ceiling", "Their submitter is at its ceiling"},
    {"fair_share", "Their submitter has its fair share"},
    {"concurrency_limit", "A concurrency limit is used up"},
    {"evaluation_limit", "An expression takes too long to evaluate"},
    {"next_cycle", "The cycle ended before their turn"},
    {"awaits_reservation", "A slot is being kept for them", "the job waits for its reservation"},
    {"reserved_for_other", "The room is kept for another job", "reservations for other jobs"},
    {"spread", "Their SpreadBy rules the slots out", "SpreadBy"},
    {"no_slots", "The pool shows no slots at all"},
}};

static_assert(!kWords.back().code.empty(), "every reason needs its words");

}  // namespace

std::string_view code_of(Reason reason) {
  return kWords[static_cast<std::size_t>(reason)].code;
}

std::string_view meaning_of(Reason reason) {
  return kWords[static_cast<std::size_t>(reason)].meaning;
}

std::string_view rule_behind(Reason reason) {
  return kWords[static_cast<std::size_t>(reason)].rule;
}

void sort_by_job(std::vector<Rejection>& rejections) {
  std::ranges::sort(rejections, {},
                    [](const Rejection& each) { return std::tie(each.queue, each.request, each.matched); });
}

std::span<const ResourceRequest> requests_of(const Rejection& rejection, const Queue& queue) {
  std::size_t count = 0;
  for (std::uint64_t jobs = 0; jobs < rejection.matched + rejection.jobs; ++count)
    jobs += queue.requests[rejection.request + count].count;
  return std::span{queue.requests}.subspan(rejection.request, count);
}

std::string sentence_of(const Rejection& rejection) {
  const auto& [queue, request, matched, jobs, reason, subject, in_use, reserved, limit, cost, sentence] =
      rejection;
  if (!sentence.empty()) return sentence;
  const std::string used = reserved > 0 ? fmt::format("{:.6g} and has reserved {:.6g}", in_use, reserved)
                                        : fmt::format("{:.6g}", in_use);
  switch (reason) {
    case Reason::excluded:
      return fmt::format("{} leaves the job out of negotiation", subject);
    case Reason::never_fits:
      return fmt::format("none of the pool's {:.10g} slots would match the job, even if all were empty",
                         limit);
    case Reason::pool_busy:
      return fmt::format("no slot that suits the job has room for it now; the pool uses {} of {:.6g}", used,
                         limit);
    case Reason::group_quota:
      return fmt::format(
          "group {} uses {} of the {:.6g} that its quota allows now, and the job needs {:.6g} more", subject,
          used, limit, cost);
    case Reason::ceiling:
      return fmt::format(
          "{} uses {} and has a ceiling of {:.6g}{}", subject, used, limit,
          in_use + reserved < limit ? fmt::format(", and the job needs {:.6g} more", cost) : "");
    case Reason::fair_share:
      return fmt::format("{} uses {} of a fair share of {:.4g}, and the job needs {:.6g} more", subject, used,
                         limit, cost);
    case Reason::concurrency_limit:
      return fmt::format("concurrency limit {} has {} of {:.6g} in use, and the job needs {:.6g} more",
                         subject, used, limit, cost);
    case Reason::evaluation_limit:
      return "an expression that judges the job takes too long to evaluate";
    case Reason::next_cycle:
      return "a slot suits the job, but the job was not offered it before the cycle ended";
    case Reason::no_slots:
      return "the pool shows no slots at all; either it is empty, or their ads did not reach the negotiator";
    default:
      return std::string{meaning_of(reason)};
  }
}

}  // namespace parley::cycle
