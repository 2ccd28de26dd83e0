#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/configuration.hpp"
#include "negotiator/cycle/model/held.hpp"

namespace parley::cycle {

/// One entry of a ConcurrencyLimits list.
struct LimitUse {
  std::string name;  ///< In lower case.
  double units = 1;
};

/// Leaves out entries whose name is no identifier, or two joined by a dot.
[[nodiscard]] std::vector<LimitUse> parse_limits(std::string_view list);

class ConcurrencyMaxima {
 public:
  explicit ConcurrencyMaxima(const config::Configuration& configuration);

  struct Maximum {
    double units = 0;
    /// Why the knob gives no number. Then nothing is allowed, since a typo must not lift a limit.
    std::string problem{};
  };
  [[nodiscard]] const Maximum& of(const std::string& name) const;
  /// As if <name>_LIMIT had this value.
  void set(const std::string& name, double units);

 private:
  // Many knobs of other daemons end in _LIMIT too, so a bad value matters only once a job names it.
  std::map<std::string, Maximum, std::less<>> by_knob_;
  Maximum default_;
};

/// How much of each limit is in use.
class ConcurrencyCounts {
 public:
  /// `part` is null for what is in use.
  void add(const std::vector<LimitUse>& uses, Held::Part part, double times = 1);
  [[nodiscard]] Held of(const std::string& name) const;
  /// Of each limit that was ever added.
  [[nodiscard]] std::map<std::string, double> totals() const;
  /// The first of `uses` for which there is no room, or null.
  [[nodiscard]] const LimitUse* exceeded(const std::vector<LimitUse>& uses,
                                         const ConcurrencyMaxima& maxima) const;

 private:
  std::map<std::string, Held, std::less<>> counts_;
};

}  // namespace parley::cycle
