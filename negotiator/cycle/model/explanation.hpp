#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "negotiator/cycle/model/held.hpp"
#include "negotiator/cycle/model/outcome.hpp"

namespace parley::cycle {

/// One idle job of a snapshot.
struct JobPlace {
  std::uint32_t queue = 0;
  std::uint32_t request = 0;
  std::uint32_t offset = 0;  ///< How many jobs of that request come before it.
};

/// One test that slots must pass for a job, and how many do.
struct FunnelStep {
  std::string_view stage;  ///< pool, job, slot, room or limit.
  std::string text;
  std::size_t slots;    ///< Left after it.
  std::string facts{};  ///< The values that made the others fail it.
};

/// One of the things that hold a job back.
struct Obstacle {
  std::string_view reason;  ///< A code.
  std::string subject;
  std::string detail;
  std::map<std::string, double> figures{};
  /// It shows only once the others are lifted, so its detail is of that cycle and not of the real one.
  bool is_hidden = false;
};

/// A change that a user or an administrator can make.
struct Change {
  enum class Kind : std::uint8_t {
    attribute,
    number,  ///< An attribute that is an integer, and no request.
    request,
    first_in_queue,
    quota,
    ceiling,
    concurrency_limit,
    priority_factor,
    cap
  };

  Kind kind;
  std::string subject{};     ///< The attribute, group, submitter or limit.
  std::int64_t amount = 0;   ///< Of the kinds that set a number.
  std::string expression{};  ///< Of an attribute.
  std::string words{};       ///< Of an attribute: "removing JobDurationCategory".
  bool drops = false;        ///< It takes the attribute away, or changes one clause of it.
  std::string resource{};    ///< Of a cap.
  std::string partition{};   ///< Of a quota; empty in a pool without any.

  friend auto operator<=>(const Change&, const Change&) = default;
};

/// Changes that belong together.
struct Suggestion {
  std::vector<Change> changes;
  std::string text{};
};

struct JobExplanation {
  struct InPartition {
    std::string name;
    std::string_view reason;  ///< A code.
    std::string detail;
  };

  std::string_view reason;  ///< A code.
  std::string detail;
  std::vector<Obstacle> obstacles{};  ///< The first is behind `reason`.
  std::vector<FunnelStep> funnel{};
  std::vector<Suggestion> suggestions{};  ///< A cycle was run with each, and started the job.
  std::vector<Suggestion> partial{};      ///< Each removes an obstacle, but leaves the job waiting.
  std::vector<std::string> notes{};
  std::vector<InPartition> partitions{};  ///< Those that have a slot for the job; of a match, its own.
};

/// What has become of one resource of the pool.
struct ResourceExplanation {
  struct Idle {
    std::string_view cause;  ///< A code.
    double amount;
    std::size_t slots;
    std::string detail;
  };

  std::string name;
  double total = 0;
  Held held{};               ///< What is reserved stands idle too.
  std::vector<Idle> idle{};  ///< The most first.
};

struct SubmitterExplanation {
  struct Quota {
    std::string group;
    double limit;
    Held held;
    std::string partition{};
    std::string resource{};  ///< Of a cap.
  };
  struct InPartition {
    std::string name;
    std::optional<FirstShare> share;
    Held held;
  };

  std::string group;
  double priority = 0;
  double factor = 0;
  std::optional<FirstShare> share{};
  Held held{};
  std::optional<std::int64_t> ceiling{};
  std::int64_t floor = 0;
  std::vector<Quota> hard_quotas{};  ///< Nearest first, one partition after another.
  std::vector<Quota> caps{};
  std::vector<InPartition> partitions{};  ///< Those in which it holds or may get something.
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
  /// The steps in each partition in which it takes part.
  std::vector<std::pair<std::string, std::vector<GroupStep>>> partitions{};
};

/// "the job gets slot1@node7", and whom it displaces.
[[nodiscard]] inline std::string match_sentence(std::string_view slot, std::string_view preempts) {
  return fmt::format("the job gets {} in this cycle{}{}", slot, preempts.empty() ? "" : ", by preempting ",
                     preempts);
}

}  // namespace parley::cycle
