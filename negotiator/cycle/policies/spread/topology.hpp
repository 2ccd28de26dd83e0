#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "negotiator/cycle/state/slot_table.hpp"

namespace parley::cycle {

/// Where slots lie. Each value of one of PARLEY_SPREAD_KEYS, such as one rack, is a domain, and gets a
/// number.
class Topology {
 public:
  using Domain = std::uint32_t;
  static constexpr Domain kNowhere = UINT32_MAX;

  Topology(std::span<const std::string> keys, const SlotTable& table, classad::Evaluator& evaluator)
      : attributes_{keys}, table_{table}, evaluator_{evaluator}, keys_(keys.size()) {}

  /// A dynamic slot lies where its parent does. kNowhere if the slot lacks the key, or is of another
  /// partition.
  [[nodiscard]] Domain domain_of(std::size_t key, SlotPosition slot) {
    if (!table_.has(slot)) return kNowhere;
    Key& known = keys_[key];
    known.of_slot.resize(table_.size(), kUnread);
    Domain& domain = known.of_slot[slot];
    if (domain != kUnread) return domain;
    const SlotPosition parent = table_.parents().parent_or_self(slot);
    return domain = parent != slot ? domain_of(key, parent) : read(key, slot);
  }

  /// How many domains the key has among all the slots.
  [[nodiscard]] std::size_t domains_of(std::size_t key);

  [[nodiscard]] const std::string& name_of(std::size_t key, Domain domain) const {
    return keys_[key].names[domain];
  }

 private:
  static constexpr Domain kUnread = kNowhere - 1;

  struct Key {
    IndexedVector<SlotPosition, Domain> of_slot;
    boost::unordered_flat_map<std::string, Domain> by_name;
    std::vector<std::string> names;
    bool is_read_whole = false;
  };

  Domain read(std::size_t key, SlotPosition slot);

  std::span<const std::string> attributes_;
  const SlotTable& table_;
  classad::Evaluator& evaluator_;
  std::vector<Key> keys_;
};

}  // namespace parley::cycle
