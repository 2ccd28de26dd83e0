#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"

namespace parley {

/// What a job's ad says. A text is valid until the evaluator's next use.
class JobAd : public AdReader {
 public:
  using AdReader::AdReader;

  // Values of JobStatus.
  static constexpr std::int64_t kIdle = 1;
  static constexpr std::int64_t kRunning = 2;
  static constexpr std::int64_t kHeld = 5;

  /// Sets `name` to the job's submitter: its accounting group, or else its user, at the user's domain.
  /// Returns false if the job has no User of the form name@domain.
  bool read_submitter(std::string& name) const {
    name = text(attr::kUser).value_or("");
    const std::size_t domain = name.rfind('@');
    if (const auto group = text(attr::kAccountingGroup); group && !group->empty())
      name.replace(0, domain, *group);
    return domain != std::string::npos;
  }

  /// Whether its schedd's dedicated scheduler asks for its slots, in place of its submitter.
  [[nodiscard]] bool is_parallel() const {
    constexpr std::int64_t kMpi = 8;
    constexpr std::int64_t kParallel = 11;
    constexpr classad::Name kAsksForIt{"WantParallelScheduling"};
    const auto universe = integer(attr::kJobUniverse);
    return universe == kParallel || universe == kMpi || holds(kAsksForIt);
  }

  /// is_parallel() as an expression, for a schedd to evaluate.
  static constexpr std::string_view kIsParallel =
      "(JobUniverse == 11 || JobUniverse == 8 || WantParallelScheduling =?= true)";

  /// Of a parallel job.
  [[nodiscard]] std::uint32_t nodes() const {
    const std::int64_t nodes = integer(attr::kMaxHosts).value_or(integer(attr::kMinHosts).value_or(1));
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(nodes, 1, INT32_MAX));
  }

  /// False for a job that its schedd starts itself, or hands to another system.
  [[nodiscard]] bool needs_slot() const {
    constexpr std::int64_t kScheduler = 7;
    constexpr std::int64_t kGrid = 9;
    constexpr std::int64_t kLocal = 12;
    const auto universe = integer(attr::kJobUniverse);
    if (universe != kGrid) return universe != kScheduler && universe != kLocal;
    return text(classad::Name{"GridResource"}).value_or("").find("$$") != std::string_view::npos;
  }

  /// JobPrio or one of its kin. A schedd drops a fraction, and takes 0 for what is missing or no number.
  [[nodiscard]] std::int32_t priority(const classad::Name& name = attr::kJobPrio) const {
    const double value = number(name).value_or(0);
    return std::isnan(value) ? 0 : static_cast<std::int32_t>(std::clamp<double>(value, INT32_MIN, INT32_MAX));
  }

  /// Empty if the ad does not tell.
  [[nodiscard]] std::string_view schedd() const {
    const std::string_view id = text(attr::kGlobalJobId).value_or("");
    return id.substr(0, id.find('#'));
  }

  /// When it was submitted; 0 if unknown. A schedd's request has no QDate, but its GlobalJobId ends in it.
  [[nodiscard]] std::int64_t submitted() const {
    if (const auto time = integer(classad::Name{"QDate"})) return *time;
    const std::string_view id = text(attr::kGlobalJobId).value_or("");
    std::int64_t time = 0;
    if (id.find('#') != id.rfind('#'))
      std::from_chars(id.data() + id.rfind('#') + 1, id.data() + id.size(), time);
    return time;
  }

  /// The schedd's number for jobs like this one; -1 until it has given one.
  [[nodiscard]] std::int64_t autocluster() const { return integer(attr::kAutoClusterId).value_or(-1); }
};

}  // namespace parley
