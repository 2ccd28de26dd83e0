#pragma once

#include <compare>
#include <optional>
#include <set>
#include <string_view>

#include "negotiator/ads/address_families.hpp"

namespace parley::match {

/// The schedd whose job asks for a slot. The default one suits every slot.
struct Schedd {
  AddressFamilies families = AddressFamilies::both;
  std::string_view name{};  ///< Empty if unknown.

  friend auto operator<=>(const Schedd&, const Schedd&) = default;
};

/// The schedds that can have a slot, whatever the Requirements say.
struct Audience {
  AddressFamilies families = AddressFamilies::both;
  /// The schedd that has claimed the partitionable slot as a whole; empty if none has.
  std::string_view claimant{};

  [[nodiscard]] bool is_reached_by(const Schedd& schedd) const { return overlap(families, schedd.families); }
  [[nodiscard]] bool is_claimed_against(const Schedd& schedd) const {
    return !claimant.empty() && !schedd.name.empty() && claimant != schedd.name;
  }
  [[nodiscard]] bool includes(const Schedd& schedd) const {
    return is_reached_by(schedd) && !is_claimed_against(schedd);
  }
};

/// The audiences of a pool's slots, taken together.
class Audiences {
 public:
  void add(const Audience& audience) {
    any_ipv4_only_ |= audience.families == AddressFamilies::ipv4;
    any_ipv6_only_ |= audience.families == AddressFamilies::ipv6;
    if (!audience.claimant.empty()) claimants_.insert(audience.claimant);
  }

  /// One stand-in for all the schedds that the same slots suit, so that their jobs can share a search.
  /// Nothing if no slot tells the schedd from the default one, as in most pools.
  [[nodiscard]] std::optional<Schedd> stand_in_for(Schedd schedd) const {
    // No schedd has a blank in its name.
    constexpr std::string_view kAnyOther = "any other";
    if (!(schedd.families == AddressFamilies::ipv4 ? any_ipv6_only_ : any_ipv4_only_))
      schedd.families = AddressFamilies::both;
    if (claimants_.empty()) {
      schedd.name = {};
    } else if (!schedd.name.empty() && !claimants_.contains(schedd.name)) {
      schedd.name = kAnyOther;
    }
    return schedd == Schedd{} ? std::nullopt : std::optional{schedd};
  }

 private:
  bool any_ipv4_only_ = false;
  bool any_ipv6_only_ = false;
  std::set<std::string_view> claimants_;
};

}  // namespace parley::match
