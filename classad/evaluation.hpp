#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include "classad/arena.hpp"
#include "classad/blame.hpp"
#include "classad/evaluator.hpp"
#include "classad/expr.hpp"

namespace parley::classad {

class Pattern;

/// What a name stands for: a definition and the ad that holds it, an ad alone, or nothing.
struct Binding {
  const Expr* definition = nullptr;
  const Scope* scope = nullptr;
};

/// The inside of an Evaluator, as the built-in functions see it.
///
/// Once a limit is hit, every further evaluation gives `error` at once, and the final result is discarded.
/// So a caller needs to look at a failed charge only to avoid the work itself.
class Evaluation {
 public:
  static constexpr std::uint64_t kMaxSteps = 1'000'000;
  static constexpr std::uint32_t kMaxDepth = 400;
  static constexpr std::size_t kMaxStack = std::size_t{3} << 20;
  static constexpr std::size_t kMaxScratch = std::size_t{8} << 20;
  static constexpr std::size_t kBytesPerStep = 16;

  explicit Evaluation(const Environment& environment);
  ~Evaluation();
  Evaluation(const Evaluation&) = delete;
  Evaluation& operator=(const Evaluation&) = delete;

  /// Forgets the latest evaluation, and gives the scope of `my`.
  const Scope& begin(const Ad& my, const Ad* target, Author author);
  [[nodiscard]] Value finish(Value result);
  /// A whole evaluation of a literal, which needs none of that. Most attributes are literals.
  [[nodiscard]] Value at_once(Value literal) {
    ++steps_;
    limit_ = Limit::none;
    return literal;
  }
  Watch watch(Watch watch) {
    watched_bottom_ = watch.ad != nullptr ? watch.ad->bottom() : nullptr;
    return std::exchange(watch_, watch);
  }
  void limit_steps(std::uint64_t steps) { max_steps_ = steps; }

  Value evaluate(const Expr& expr, const Scope& scope) {
    if (++steps_ > last_step_) [[unlikely]]
      return abandon(Limit::steps);
    const auto* literal = expr.as<Literal>();
    return literal != nullptr ? literal->value : compound(expr, scope);
  }
  /// For an expression that is no part of the present one, and so may lead back to it.
  Value follow(const Expr& expr, const Scope& scope);
  /// The same for an attribute's definition, or a list's item, that was written in `holder`.
  Value follow(const Expr& expr, const Scope& scope, const Scope& holder);
  /// For an argument of the function that is being called.
  Value argument(const Expr& expr, const Scope& scope, Role role) {
    const std::uint64_t supplied = blame_.supplied();
    const Value value = evaluate(expr, scope);
    blame_.note_argument(value, role, supplied, steps_);
    return value;
  }
  /// What eval() does.
  Value evaluate_text(std::string_view text, const Scope& scope);
  /// Seeks the name in the ad and those around it, and for a bare name also in the target.
  Binding binding_of(const Name& name, const Scope& scope, bool bare);
  /// What the reference names, unevaluated. If nothing, the outermost ad searched; if its base is no ad,
  /// `scope`.
  Binding locate(const Reference& reference, const Scope& scope);

  // Each of these returns false if the evaluation is abandoned.
  bool charge(std::uint64_t steps) {
    steps_ += steps;
    if (steps_ > last_step_) abandon(Limit::steps);
    return limit_ == Limit::none;
  }
  bool charge_bytes(std::size_t bytes) { return charge(bytes / kBytesPerStep); }
  /// For printing or copying the whole tree.
  bool charge_tree(const Expr& expr);
  /// Before taking so much from scratch().
  bool reserve(std::size_t bytes);

  /// Returns `error`. The first limit is the one remembered.
  Value abandon(Limit limit);

  /// Memory that lasts until the next evaluation; reserve() it first.
  [[nodiscard]] Arena& scratch() { return scratch_; }
  /// An expression that gives the value, to be a list's item.
  const Expr& hold(Value value);
  /// Null if the pattern is bad.
  const Pattern* pattern(std::string_view text, std::string_view options);
  std::uint64_t random_bits();

  [[nodiscard]] const Environment& environment() const { return environment_; }
  [[nodiscard]] Limit limit() const { return limit_; }
  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  [[nodiscard]] std::uint64_t watched_steps() const { return watched_steps_; }
  [[nodiscard]] std::span<const Name> computed_names() const;

 private:
  struct Memory;
  struct Receipt;

  Value compound(const Expr& expr, const Scope& scope);
  Value reference(const Reference& reference, const Scope& scope);
  Value select(Value base, const Name& name, const Scope& caller);
  Value select_from_each(const List& list, const Name& name, const Scope& caller);
  Value value_of(Binding binding);
  /// The ad where `.name` starts.
  [[nodiscard]] const Scope& root_of(const Scope& scope) const;
  Binding bind(const Name& name, const Scope& scope, bool bare);
  Binding bind_beyond(const Name& name, const Scope& scope, bool bare);
  Value operation(const Operation& operation, const Scope& scope);
  Value choose(const Operation* choice, const Scope& scope);
  Value chain(const Expr& last, const Scope& scope);
  Value binary(const Operation& operation, Value left, const Scope& scope);
  Value subscript(Value base, Value index);
  Value call(const Call& call, const Scope& scope);
  Value collection(const Expr& expr, const Scope& scope);

  const Expr* parse(std::string_view text);
  bool pay(Receipt& receipt);
  void note_computed(const Name& name, bool found);
  void tidy();

  std::uint64_t steps_ = 0;
  std::uint64_t watched_steps_ = 0;
  std::uint64_t max_steps_ = kMaxSteps;
  std::uint64_t last_step_ = 0;
  std::uint64_t first_step_ = 0;
  std::uintptr_t stack_floor_ = 0;
  std::uint32_t depth_ = 0;
  Limit limit_ = Limit::none;
  bool inside_eval_ = false;
  bool untidy_ = false;
  Scope my_;
  Scope target_;
  Arena scratch_;
  Watch watch_;
  const void* watched_bottom_ = nullptr;
  Blame blame_;  ///< Means nothing without a watch.

  Environment environment_;
  Literal now_;
  /// In a match, what lies around both parties.
  Ad nothing_;
  Scope around_match_{&nothing_};
  std::unique_ptr<Memory> memory_;
};

}  // namespace parley::classad
