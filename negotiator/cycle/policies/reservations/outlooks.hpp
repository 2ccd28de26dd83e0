#pragma once

#include <compare>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "negotiator/cycle/policies/reservations/claim_forecast.hpp"
#include "negotiator/match/dictionary.hpp"

namespace parley::cycle {

/// The largest fraction of any requested resource that is not free.
[[nodiscard]] double shortfall(const Amounts& request, const Amounts& free);

/// How well a slot would serve a reservation. The members count in turn, and the lowest wins.
struct Outlook {
  bool gains_nothing = false;  ///< The job's own group would have to make all the room.
  std::int64_t start = 0;      ///< When it will have room.
  double lack = 0;             ///< The shortfall, where what the group must give up counts twice.
  bool is_a_move = true;       ///< It is not the slot that the job has.
  std::string_view name;
  SlotPosition slot;

  friend auto operator<=>(const Outlook&, const Outlook&) = default;
};

/// Orders the pool's partitionable slots for reservations, so that choosing one need not look at them all.
class Outlooks {
 public:
  Outlooks(const SlotTable& table, const ClaimForecast& forecast) : table_{table}, forecast_{forecast} {}

  /// `given_up` is the shortfall of what the job's group would gain there.
  [[nodiscard]] Outlook on(SlotPosition slot, const Amounts& request, double given_up);
  /// For each slot, an outlook that is no worse than the true one for a move there, now or after further
  /// matches. The best come first.
  [[nodiscard]] std::span<const Outlook> at_best(const Amounts& request);
  [[nodiscard]] std::optional<SlotPosition> slot_named(std::string_view name);

 private:
  void survey();

  const SlotTable& table_;
  const ClaimForecast& forecast_;
  std::unordered_map<SlotPosition, std::string, boost::hash<SlotPosition>> names_;
  std::unordered_map<std::string_view, SlotPosition> by_name_;
  Amounts plenty_;  ///< What every slot has free.
  match::KeyMap<std::vector<Outlook>> by_bracket_;
};

}  // namespace parley::cycle
