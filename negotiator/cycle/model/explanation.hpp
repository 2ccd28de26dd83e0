#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

namespace parley::cycle {

/// One test that slots must pass for a job, and how many do.
struct FunnelStep {
  std::string_view stage;  ///< pool, job, slot, room or limit.
  std::string text;
  std::size_t slots;  ///< Left after it.
};

struct JobExplanation {
  std::string_view reason;  ///< A code.
  std::string detail;
  std::vector<FunnelStep> funnel{};
  std::vector<std::string> suggestions{};  ///< The smallest change first.
};

/// One step on the way from a group's configured quota to its use.
struct GroupStep {
  std::string_view step;  ///< A word, such as quota, cap or use.
  double value;
  std::string detail;
};

struct GroupExplanation {
  template <typename... Values>
  void add(std::string_view step, double value, fmt::format_string<Values...> format, Values&&... values) {
    steps.push_back({step, value, fmt::format(format, std::forward<Values>(values)...)});
  }

  /// A difference of weights below this comes from rounding, and is not worth a word.
  static constexpr double kNegligible = 1e-9;

  std::vector<GroupStep> steps;
};

/// "the job gets slot1@node7", and whom it displaces.
[[nodiscard]] inline std::string match_sentence(std::string_view slot, std::string_view preempts) {
  return fmt::format("the job gets {} in this cycle{}{}", slot, preempts.empty() ? "" : ", by preempting ",
                     preempts);
}

}  // namespace parley::cycle
