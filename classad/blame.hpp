#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "classad/value.hpp"

namespace parley::classad {

struct Expr;

/// How a function uses an argument.
enum class Role : std::uint8_t {
  data,     ///< Its work grows with the size.
  program,  ///< A pattern, or text to evaluate: even a short one can cost anything.
};

/// Works out which steps of one evaluation are due to the watched ad, and not to the other ad or to whoever
/// wrote the expression.
///
/// An attribute's steps are due to the ad that defines it. Three rules keep either ad from making work in the
/// other's name. Reading an attribute over and over is the reader's doing. A function's work is due to the
/// watched ad if that handed it a program or bulky data. And the watched ad may go through one huge value of
/// the other for nothing.
///
/// `now` is always the evaluation's count of steps.
class Blame {
 public:
  /// `watched` is null if the ad takes no part.
  void begin(const Scope* watched, bool wrote_expression, std::uint64_t now) {
    watched_ = watched;
    is_on_watched_ = wrote_expression;
    since_ = now;
    steps_ = 0;
    largest_read_ = 0;
    crossings_.clear();
  }

  /// The steps that were due to the watched ad.
  [[nodiscard]] std::uint64_t end(std::uint64_t now) {
    shift(false, now);
    return steps_ - std::min(steps_, largest_read_ > kHuge ? largest_read_ - kHuge : 0);
  }

  [[nodiscard]] bool is_on_watched() const { return is_on_watched_; }
  void shift(bool to_watched, std::uint64_t now) {
    if (is_on_watched_) steps_ += now - since_;
    since_ = now;
    is_on_watched_ = to_watched;
  }

  /// Before an attribute of `holder` is evaluated. The caller shifts the blame back afterwards.
  void enter(const Expr& definition, const Scope& holder, std::uint64_t now) {
    const bool is_watched = lies_in_watched(holder);
    if (is_watched != is_on_watched_ && !is_read_too_often(definition)) shift(is_watched, now);
  }

  /// After an attribute of `holder` has given its value.
  void note_read(const Value& value, const Scope& holder) {
    if (!value.is(Type::string) && !value.is(Type::list)) return;
    if (lies_in_watched(holder)) {
      // The items of a list are expressions, which even in a short one can cost anything.
      supplied_ += size_of(value) + (value.is(Type::list) ? kBulky : 0);
    } else if (is_on_watched_) {
      largest_read_ = std::max(largest_read_, size_of(value));
    }
  }

  /// A running total of the sizes of the values that the watched ad has given.
  [[nodiscard]] std::uint64_t supplied() const { return supplied_; }

  /// After a function has evaluated an argument, with what supplied() was before that. The blame is shifted
  /// back when the function returns.
  void note_argument(const Value& value, Role role, std::uint64_t supplied_before, std::uint64_t now) {
    const std::uint64_t supplied = supplied_ - supplied_before;
    if (supplied <= (role == Role::data ? kBulky : 0)) return;
    if (value.is(Type::list) || (value.is(Type::string) && 2 * supplied >= size_of(value))) shift(true, now);
  }

 private:
  // Sizes in bytes.
  static constexpr std::uint64_t kBulky = 256;
  static constexpr std::uint64_t kHuge = 4096;

  struct Crossing {
    const Expr* definition;
    unsigned reads;
  };

  static std::uint64_t size_of(const Value& text_or_list) {
    return text_or_list.is(Type::string) ? text_or_list.as_string().size()
                                         : text_or_list.as_list().items.size_bytes();
  }

  [[nodiscard]] bool lies_in_watched(const Scope& scope) const {
    const Scope* outer = &scope;
    while (outer->parent != nullptr) outer = outer->parent;
    return outer == watched_;
  }

  bool is_read_too_often(const Expr& definition) {
    constexpr unsigned kOrdinaryReads = 4;
    constexpr std::size_t kOrdinaryAttributes = 64;
    const auto known = std::ranges::find(crossings_, &definition, &Crossing::definition);
    if (known != crossings_.end()) return ++known->reads > kOrdinaryReads;
    if (crossings_.size() == kOrdinaryAttributes) return true;
    crossings_.push_back({&definition, 1});
    return false;
  }

  const Scope* watched_ = nullptr;
  bool is_on_watched_ = false;
  std::uint64_t since_ = 0;
  std::uint64_t steps_ = 0;
  std::uint64_t supplied_ = 0;
  std::uint64_t largest_read_ = 0;   ///< Of the other ad's values that the watched one has read.
  std::vector<Crossing> crossings_;  ///< The attributes that one side has read of the other.
};

}  // namespace parley::classad
