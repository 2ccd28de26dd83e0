#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "classad/ad.hpp"
#include "classad/value.hpp"

namespace parley::classad {

class Evaluation;
class UserMaps;

/// The weighted use behind ResourcesInUseByUser() and ResourcesInUseByUsersGroup().
class Usage {
 public:
  virtual ~Usage() = default;
  [[nodiscard]] virtual double of_submitter(std::string_view name) const = 0;
  [[nodiscard]] virtual double of_submitters_group(std::string_view name) const = 0;
};

/// All that an expression can learn beyond its ads.
struct Environment {
  std::int64_t now = 0;  ///< Also the seed of random().
  const UserMaps* user_maps = nullptr;
  const Usage* usage = nullptr;
};

/// Why an evaluation was abandoned, which makes its result `error`.
enum class Limit : std::uint8_t { none, depth, steps, memory, backtracking };

/// "the limit of 1000000 steps", and so on.
[[nodiscard]] std::string to_string(Limit limit);

/// Is told, after an evaluation, how many of its steps were due to one ad. It may throw to end the caller's
/// work; the evaluator stays usable.
class Meter {
 public:
  virtual ~Meter() = default;
  virtual void charge(std::uint64_t steps) = 0;
};

/// An ad, with whatever is laid over it, and the meter for the steps that are due to it. See Blame.
struct Watch {
  const Ad* ad = nullptr;
  Meter* meter = nullptr;
};

/// Who wrote an expression.
enum class Author : std::uint8_t { my, watched, other };

/// Evaluates expressions, one at a time. Each thread needs its own.
class Evaluator {
 public:
  explicit Evaluator(const Environment& environment = {});
  ~Evaluator();
  Evaluator(Evaluator&&) noexcept;
  Evaluator& operator=(Evaluator&&) noexcept;

  /// The expression as if it were an attribute of `my`. The result is valid until the next evaluation.
  Value evaluate(const Expr& expr, const Ad& my, const Ad* target = nullptr, Author author = Author::my);
  /// The attribute of `my`; undefined if it has none.
  Value attribute(const Name& name, const Ad& my, const Ad* target = nullptr);

  /// Replaces the watch, and returns the one before.
  Watch watch(Watch watch);

  /// Lowers the limit on the steps of each evaluation, or with nothing restores it.
  void limit_steps(std::optional<std::uint64_t> steps);

  /// The limit that the latest evaluation hit. A circular reference hits `depth`.
  [[nodiscard]] Limit limit_hit() const;
  /// The work of all evaluations so far. A step is about one node.
  [[nodiscard]] std::uint64_t steps() const;
  /// Those of steps() that a Meter was told of.
  [[nodiscard]] std::uint64_t watched_steps() const;
  /// Every name that was looked up so far without standing in an expression: by `ad[text]` or inside eval().
  /// Each once, in the order met. Once there are 65,536, only names that some ad defined are added.
  [[nodiscard]] std::span<const Name> computed_names() const;

 private:
  std::unique_ptr<Evaluation> evaluation_;
};

}  // namespace parley::classad
