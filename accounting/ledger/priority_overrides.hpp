#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "accounting/ledger/ledger.hpp"
#include "classad/formats/ad_file.hpp"

namespace parley::accounting {

/// Values that replace those of a submitter's account. What is absent stays as it is.
struct PriorityOverride {
  std::string submitter{};
  std::optional<double> real_priority{};
  std::optional<double> factor{};
  std::optional<std::int64_t> ceiling{};  ///< A negative one lifts the ceiling.
  std::optional<std::int64_t> floor{};
  Leases leases{};

  friend bool operator==(const PriorityOverride&, const PriorityOverride&) = default;
};

/// Reads what `condor_userprio -long` prints: an ad per submitter, or one ad with numbered attributes.
/// Groups are left out, since their priorities decide nothing. Throws InputError.
[[nodiscard]] std::vector<PriorityOverride> read_overrides(const classad::AdFile& file);

/// A lease that has expired by `ledger.updated` ends at once.
/// Call it as `accounting::apply`: unqualified, a vector argument also finds `std::apply`.
void apply(Ledger& ledger, std::span<const PriorityOverride> overrides);

}  // namespace parley::accounting
