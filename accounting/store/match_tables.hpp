#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "accounting/ledger/cycle_history.hpp"

namespace SQLite {
class Database;
}

// Matches are appended in the order made, and have no index, which would cost a cycle more than they do.
// Instead a job's matches are found through its batch, and each match points to the one before it on its
// slot.
namespace parley::accounting {

/// A slot's name in two parts, as history_slots has it: "slot1@" and "node7".
struct SlotName {
  explicit SlotName(std::string_view name)
      : prefix{name.substr(0, name.rfind('@') + 1)}, machine{name.substr(prefix.size())} {}

  std::string prefix;
  std::string machine;
};

/// The matches get ids from `first_id` on. It runs within the store's transaction.
void write_matches(SQLite::Database& database, std::int64_t cycle, std::int64_t first_id,
                   const CycleHistory& history, std::span<const std::int64_t> queue_ids);

}  // namespace parley::accounting
