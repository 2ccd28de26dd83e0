#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "classad/pattern.hpp"
#include "negotiator/pool/live/advertised.hpp"
#include "negotiator/pool/reference_finder.hpp"

namespace parley::pool {

/// Finds the job attributes that slots and policy may read. A schedd sends no others but those that the job's
/// own Requirements and Rank read.
class SignificantAttributes {
 public:
  /// Throws InputError.
  explicit SignificantAttributes(const config::Configuration& configuration);

  [[nodiscard]] Names of(const LiveSlots& slots, const cycle::CycleSettings& settings) const;

 private:
  Names removed_;
  Names copied_to_slots_;  ///< What startds copy from running jobs.
  std::optional<classad::Pattern> removed_pattern_;
};

/// The names that were wanted at any time in the last day. A schedd sorts its whole queue anew when the list
/// changes, so it must not follow every slot that comes and goes.
class RecentNames {
 public:
  /// Returns whether any of them is new.
  bool add(const Names& names, std::int64_t now);
  [[nodiscard]] bool contains(std::string_view name) const { return last_wanted_.contains(name); }
  [[nodiscard]] std::size_t size() const { return last_wanted_.size(); }
  [[nodiscard]] std::string joined(std::string_view separator) const;

 private:
  std::map<std::string, std::int64_t, ascii::ILess> last_wanted_;
};

}  // namespace parley::pool
