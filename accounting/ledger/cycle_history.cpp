#include "accounting/ledger/cycle_history.hpp"

#include <span>

namespace parley::accounting {

HistoryLimits HistoryLimits::from(const config::Configuration& configuration) {
  constexpr std::int64_t kSecondsPerDay = 86'400;
  return {.max_seconds = configuration.integer("PARLEY_HISTORY_DAYS") * kSecondsPerDay,
          .max_bytes = configuration.integer("PARLEY_HISTORY_MAX_SIZE")};
}

std::size_t CycleHistory::bytes() const {
  const auto of_lists = [](const auto&... lists) { return (std::span{lists}.size_bytes() + ...); };
  std::size_t sum = of_lists(queues, slots, batches, matches, victims, waits, reasons);
  for (const Queue& queue : queues) sum += queue.schedd.size() + queue.submitter.size() + queue.group.size();
  for (const std::string& slot : slots) sum += slot.size();
  for (const Victim& victim : victims) sum += victim.submitter.size() + victim.slot.size();
  for (const Reason& reason : reasons) sum += reason.subject.size() + reason.sentence.size();
  return sum;
}

}  // namespace parley::accounting
