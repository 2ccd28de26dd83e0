#include "negotiator/simulation/remarks.hpp"

#include <iterator>
#include <utility>

namespace parley::simulation {
namespace {

constexpr std::pair<std::string_view, std::string_view> kCauses[] = {
    {"removed_before_start", "removed before any start"},
    {"not_finished", "still idle, running or held"},
    {"no_run_time", "completed without a run time"},
    {"needs_no_slot", "of the scheduler, local or grid universe"},
    {"parallel", "of the parallel universe"},
    {"unreadable", "with an ad that is past a limit"},
    {"repeated", "given more than once"},
    {"removed_after_start", "removed after a start, replayed for as long as the last run lasted"},
    {"held", "held for a time, replayed without the hold"},
    {"restarted", "started more than once, replayed as one run"},
    {"request_grew",
     "with a request that grew as the job ran, replayed with what its last run can have asked for"},
    {"abridged", "lacking Requirements or a request, replayed as asking for the least"},
    {"fits_no_slot", "that no slot of the empty pool would take"},
    {"never_started", "that a limit or a constraint never let start"},
    {"kept_losing_its_slot", "that started, but never ran to the end"},
};
static_assert(std::size(kCauses) == static_cast<std::size_t>(Cause::kept_losing_its_slot) + 1);

}  // namespace

std::string_view code_of(Cause cause) {
  return kCauses[static_cast<std::size_t>(cause)].first;
}

std::string_view meaning_of(Cause cause) {
  return kCauses[static_cast<std::size_t>(cause)].second;
}

void Remark::add(std::string job) {
  constexpr std::size_t kMaxExamples = 3;
  ++jobs;
  examples.insert(std::move(job));
  if (examples.size() > kMaxExamples) examples.erase(std::prev(examples.end()));
}

}  // namespace parley::simulation
