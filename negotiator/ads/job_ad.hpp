#pragma once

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

  /// Empty if the ad does not tell.
  [[nodiscard]] std::string_view schedd() const {
    const std::string_view id = text(attr::kGlobalJobId).value_or("");
    return id.substr(0, id.find('#'));
  }

  /// The schedd's number for jobs like this one; -1 until it has given one.
  [[nodiscard]] std::int64_t autocluster() const { return integer(attr::kAutoClusterId).value_or(-1); }
};

}  // namespace parley
