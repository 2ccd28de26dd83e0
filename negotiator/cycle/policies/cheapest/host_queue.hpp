#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <tuple>
#include <vector>

#include "negotiator/cycle/policies/cheapest/lost_work_column.hpp"
#include "negotiator/match/step_budget.hpp"

namespace parley::cycle {

/// What orders evictions: the lowest wins.
struct EvictionCost {
  double lost_work = 0;
  std::size_t victims = 0;  ///< 0 while `lost_work` is only a bound.
  Penalty penalty{};
  match::Score score{};

  friend bool operator<(const EvictionCost& a, const EvictionCost& b) {
    if (a.lost_work != b.lost_work) return a.lost_work < b.lost_work;
    return std::tie(a.victims, a.penalty, b.score) < std::tie(b.victims, b.penalty, a.score);
  }
};

/// The hosts on which alike jobs could make room, cheapest first. They enter by the block, with the lowest
/// bound of the column. A host leaves its block, and then has its eviction planned, only when it comes to the
/// top. When the column changes for it, it enters anew.
class HostQueue {
 public:
  enum class Stage : std::uint8_t { blank, block, bounded, planned };
  struct Entry {
    EvictionCost cost;
    match::Mask rows;
    std::uint32_t block;
    std::uint32_t changes_seen;  ///< LostWorkColumn::now() when it entered.
    Stage stage;

    [[nodiscard]] match::Row row() const { return match::first_row(block, rows); }
  };

  HostQueue(LostWorkColumn& its_column, std::unique_ptr<match::HostTerms> its_terms,
            match::Bracket its_request)
      : column{its_column}, terms{std::move(its_terms)}, request{std::move(its_request)} {}

  /// Must follow the column's.
  void catch_up() {
    const std::uint32_t seen = std::exchange(changes_seen_, column.now());
    if (!std::exchange(is_started_, true) || column.now() - seen > column.blocks() + entries_.size())
      return start();
    for (std::uint32_t i = seen; i < column.now(); ++i) {
      const auto [rows, block] = column.changes()[i];
      push_block(block, column.unchanged(block, rows, i + 1));
    }
  }

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] const Entry& top() const { return entries_.front(); }

  /// The entry's rows are those that have not changed since it entered, and may be none.
  Entry pop() {
    std::ranges::pop_heap(entries_, is_dearer);
    Entry entry = entries_.back();
    entries_.pop_back();
    entry.rows = column.unchanged(entry.block, entry.rows, std::exchange(entry.changes_seen, column.now()));
    return entry;
  }

  void push(const Entry& entry) {
    entries_.push_back(entry);
    std::ranges::push_heap(entries_, is_dearer);
  }

  void push_block(std::uint32_t block, match::Mask rows) {
    if (column.is_blank(block)) {
      if (column.floor(block) < HUGE_VAL)
        push({{column.floor(block)}, rows, block, column.now(), Stage::blank});
      return;
    }
    rows &= column.possible(block);
    if (rows != 0) rows = terms->narrow(block, rows);
    if (rows != 0) push({{column.of(column.leader(block, rows))}, rows, block, column.now(), Stage::block});
  }

  LostWorkColumn& column;
  std::unique_ptr<match::HostTerms> terms;
  match::Bracket request;  ///< From what the jobs request to the room that they need.
  match::StepBudget budget;

 private:
  static bool is_dearer(const Entry& a, const Entry& b) { return b.cost < a.cost; }

  void start() {
    entries_.clear();
    for (std::uint32_t block = 0; block < column.blocks(); ++block) push_block(block, ~match::Mask{0});
  }

  bool is_started_ = false;
  std::uint32_t changes_seen_ = 0;
  std::vector<Entry> entries_;
};

}  // namespace parley::cycle
