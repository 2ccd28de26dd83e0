#pragma once

#include <string>
#include <string_view>

namespace parley::accounting {

// Slot weight and quota are stored as if they were resources, under names that no real resource can have.
inline constexpr std::string_view kWeight = "#weight";
/// The quota of a group with its subgroups. Such a holding has no submitter.
inline constexpr std::string_view kQuota = "#quota";

/// Goes before the resource that a group's cap is on. Such a holding has no submitter either.
inline constexpr std::string_view kCapPrefix = "#cap:";
/// What is held in a partition is stored once more, under the partition's name, this and the resource.
inline constexpr char kPartitionMark = '/';

/// The most that one slot or job can weigh. No real one comes near it, even if SLOT_WEIGHT counts kilobytes.
inline constexpr double kMaxWeight = 1e12;
/// Where this is false, the slot weighs 1.
[[nodiscard]] constexpr bool is_usable_weight(double weight) {
  return weight >= 0 && weight <= kMaxWeight;
}

/// How much of one resource a submitter holds.
struct Holding {
  std::string group;
  std::string submitter;
  std::string resource;
  double amount = 0;

  friend bool operator==(const Holding&, const Holding&) = default;
};

}  // namespace parley::accounting
