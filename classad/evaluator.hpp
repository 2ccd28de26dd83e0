#pragma once

#include <cstdint>
#include <memory>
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

/// Evaluates expressions, one at a time. Each thread needs its own.
class Evaluator {
 public:
  explicit Evaluator(const Environment& environment = {});
  ~Evaluator();
  Evaluator(Evaluator&&) noexcept;
  Evaluator& operator=(Evaluator&&) noexcept;

  /// The expression as if it were an attribute of `my`. The result is valid until the next evaluation.
  Value evaluate(const Expr& expr, const Ad& my, const Ad* target = nullptr);
  /// The attribute of `my`; undefined if it has none.
  Value attribute(const Name& name, const Ad& my, const Ad* target = nullptr);

  /// The limit that the latest evaluation hit. A circular reference hits `depth`.
  [[nodiscard]] Limit limit_hit() const;
  /// The work of all evaluations so far. A step is about one node.
  [[nodiscard]] std::uint64_t steps() const;
  /// Every name that was looked up so far without standing in an expression: by `ad[text]` or inside eval().
  /// Each once, in the order met. Once there are 65,536, only names that some ad defined are added.
  [[nodiscard]] std::span<const Name> computed_names() const;

 private:
  std::unique_ptr<Evaluation> evaluation_;
};

}  // namespace parley::classad
