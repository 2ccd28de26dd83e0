#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "classad/evaluation.hpp"
#include "classad/function.hpp"

// What the built-in functions are written with.
namespace parley::classad {

/// The arguments of one call. Each is evaluated whenever it is asked for.
class Arguments {
 public:
  Arguments(Evaluation& evaluation, std::span<const Expr* const> expressions, const Scope& scope)
      : evaluation_{&evaluation}, expressions_{expressions}, scope_{&scope} {}

  [[nodiscard]] std::size_t size() const { return expressions_.size(); }
  [[nodiscard]] const Expr& expression(std::size_t position) const { return *expressions_[position]; }
  [[nodiscard]] const Scope& scope() const { return *scope_; }
  [[nodiscard]] Evaluation& evaluation() const { return *evaluation_; }

  /// Charges for reading a string once.
  Value operator[](std::size_t position) const {
    return charged(evaluation_->argument(*expressions_[position], *scope_, Role::data));
  }
  /// The same for a pattern, or for text to evaluate.
  [[nodiscard]] Value program(std::size_t position) const {
    return charged(evaluation_->argument(*expressions_[position], *scope_, Role::program));
  }
  [[nodiscard]] Value value_or(std::size_t position, Value absent) const {
    return position < size() ? (*this)[position] : absent;
  }
  [[nodiscard]] Value string_or(std::size_t position, std::string_view absent) const {
    return value_or(position, Value::string(absent));
  }
  /// A list's item, which HTCondor's functions evaluate in the caller's ad.
  [[nodiscard]] Value item(const Expr* item) const { return charged(evaluation_->follow(*item, *scope_)); }

  /// As string() converts. Undefined and error stay as they are.
  [[nodiscard]] Value to_text(Value value) const;
  [[nodiscard]] Value text(std::size_t position) const { return to_text((*this)[position]); }
  /// As real() converts; nothing for undefined too.
  [[nodiscard]] std::optional<double> to_real(Value value) const;
  /// A string with its own copy of the bytes.
  [[nodiscard]] Value keep(std::string_view text) const;

 private:
  [[nodiscard]] Value charged(Value value) const {
    const std::size_t steps =
        value.is(Type::string) ? value.as_string().size() / Evaluation::kBytesPerStep : 0;
    return evaluation_->charge(1 + steps) ? value : Value::error();
  }

  Evaluation* evaluation_;
  std::span<const Expr* const> expressions_;
  const Scope* scope_;
};

/// A growing array in the scratch memory. Appending fails once the evaluation is abandoned.
template <typename T>
class ScratchVector {
 public:
  explicit ScratchVector(Evaluation& evaluation) : evaluation_{&evaluation} {}

  bool append(std::span<const T> more) {
    if (size_ + more.size() > room_.size()) {
      const std::size_t wanted = std::max({size_ + more.size(), 2 * size_, 64 / sizeof(T[1])});
      if (!evaluation_->reserve(wanted * sizeof(T[1]))) return false;
      const std::span<T> larger = evaluation_->scratch().array<T>(wanted);
      std::ranges::copy(items(), larger.begin());
      room_ = larger;
    }
    std::ranges::copy(more, room_.subspan(size_).begin());
    size_ += more.size();
    return true;
  }
  bool push_back(const T& item) { return append({&item, 1}); }

  [[nodiscard]] std::span<T> items() const { return room_.first(size_); }
  [[nodiscard]] Evaluation& evaluation() const { return *evaluation_; }

 private:
  Evaluation* evaluation_;
  std::span<T> room_;
  std::size_t size_ = 0;
};

class TextBuilder {
 public:
  explicit TextBuilder(Evaluation& evaluation) : bytes_{evaluation} {}

  bool add(std::string_view text) { return bytes_.append(text); }
  bool add(char c) { return bytes_.push_back(c); }
  [[nodiscard]] std::string_view text() const { return {bytes_.items().data(), bytes_.items().size()}; }
  [[nodiscard]] Value value() const { return Value::string(text()); }

 private:
  ScratchVector<char> bytes_;
};

class ListBuilder {
 public:
  explicit ListBuilder(Evaluation& evaluation) : items_{evaluation} {}

  /// False once the evaluation is abandoned.
  bool add(Value value) {
    Evaluation& evaluation = items_.evaluation();
    return items_.push_back(&evaluation.hold(value)) && evaluation.limit() == Limit::none;
  }
  bool add(std::string_view text) { return add(Value::string(text)); }
  [[nodiscard]] Value value(const Scope& scope) const {
    Evaluation& evaluation = items_.evaluation();
    if (!evaluation.reserve(sizeof(List))) return Value::error();
    return Value::list(evaluation.scratch().make<List>(items_.items(), &scope));
  }

 private:
  ScratchVector<const Expr*> items_;
};

class CharacterSet {
 public:
  constexpr explicit CharacterSet(std::string_view characters) {
    for (const unsigned char c : characters) words_[c / 64] |= std::uint64_t{1} << (c % 64);
  }
  [[nodiscard]] constexpr bool operator()(unsigned char c) const {
    return ((words_[c / 64] >> (c % 64)) & 1) != 0;
  }

 private:
  std::array<std::uint64_t, 4> words_{};
};

inline constexpr CharacterSet kIsBlank{ascii::kBlanks};

template <typename... Values>
[[nodiscard]] constexpr bool any_is(Type type, Values... values) {
  return (values.is(type) || ...);
}

template <typename... Values>
[[nodiscard]] constexpr bool all_are(Type type, Values... values) {
  return (values.is(type) && ...);
}

/// The result for arguments that do not suit: undefined if that is all that is wrong, and otherwise error.
template <typename... Values>
[[nodiscard]] constexpr Value unsuited(Values... values) {
  return any_is(Type::undefined, values...) && !any_is(Type::error, values...) ? Value::undefined()
                                                                               : Value::error();
}

inline constexpr std::uint32_t kAnyNumber = UINT32_MAX;

[[nodiscard]] std::span<const Function> control_functions();
[[nodiscard]] std::span<const Function> job_functions();
[[nodiscard]] std::span<const Function> list_functions();
[[nodiscard]] std::span<const Function> number_functions();
[[nodiscard]] std::span<const Function> pattern_functions();
[[nodiscard]] std::span<const Function> string_functions();
[[nodiscard]] std::span<const Function> string_list_functions();
[[nodiscard]] std::span<const Function> time_functions();

}  // namespace parley::classad
