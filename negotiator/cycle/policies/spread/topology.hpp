#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "negotiator/cycle/empty_pool/empty_pool.hpp"

namespace parley::cycle {

/// Where slots lie: for each of PARLEY_SPREAD_KEYS, a number for each of its values.
class Topology {
 public:
  using Domain = std::uint32_t;
  static constexpr Domain kNowhere = UINT32_MAX;

  Topology(CycleState& cycle, Suitability& suitability)
      : cycle_{cycle}, suitability_{suitability}, keys_(cycle.settings.policies.spread_keys.size()) {}

  /// A dynamic slot lies where its parent does. kNowhere if the slot lacks the key.
  [[nodiscard]] Domain domain_of(std::size_t key, std::size_t slot) {
    Key& known = keys_[key];
    known.of_slot.resize(cycle_.pool.slots.size(), kUnread);
    Domain& domain = known.of_slot[slot];
    if (domain == kUnread) domain = read(key, suitability_.lineage().host_of(slot));
    return domain;
  }

  [[nodiscard]] const std::string& name_of(std::size_t key, Domain domain) const {
    return keys_[key].names[domain];
  }

 private:
  static constexpr Domain kUnread = kNowhere - 1;
  struct Key {
    std::vector<Domain> of_slot;
    boost::unordered_flat_map<std::string, Domain> by_name;
    std::vector<std::string> names;
  };
  Domain read(std::size_t key, std::size_t slot);

  CycleState& cycle_;
  Suitability& suitability_;
  std::vector<Key> keys_;
};

}  // namespace parley::cycle
