#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// Parley's ClassAd library, for C++17 and later. Code that uses this header keeps working in later releases.
//
// Every object owns what it needs, and copies are cheap and independent. A move is a copy, so it leaves its
// source whole. Any number of threads may use an object while none changes it.
namespace parley {  // NOLINT(modernize-concat-nested-namespaces): that needs C++20.
inline namespace v1 {

class Internals;

/// Input that is refused. what() is the whole message, such as "slots.ads:12:36: expected ')'".
class Error : public std::runtime_error {
 public:
  Error(const std::string& message, std::size_t line, std::size_t column);

  // These count from 1; 0 means that there is none.
  [[nodiscard]] std::size_t line() const noexcept;
  [[nodiscard]] std::size_t column() const noexcept;

 private:
  std::size_t line_;
  std::size_t column_;
};

/// The result of an evaluation.
class Value {
 public:
  enum class Type : std::uint8_t {
    undefined,
    error,
    boolean,
    integer,
    real,
    string,
    abstime,
    reltime,
    list,
    ad
  };

  Value(const Value&) = default;
  Value& operator=(const Value&) = default;

  [[nodiscard]] Type type() const;

  // Each of these is empty for a value of another type.
  [[nodiscard]] std::optional<bool> as_boolean() const;
  [[nodiscard]] std::optional<std::int64_t> as_integer() const;
  /// A real, or an integer.
  [[nodiscard]] std::optional<double> as_number() const;
  [[nodiscard]] std::optional<std::string> as_string() const;

  /// True, or a number other than zero: what satisfies a requirement.
  [[nodiscard]] bool holds() const;
  /// The value in ClassAd syntax, so a string has quotes. The items of a list or an ad are not evaluated.
  [[nodiscard]] std::string to_string() const;

 private:
  friend Internals;
  struct State;
  explicit Value(std::shared_ptr<const State> state);
  std::shared_ptr<const State> state_;
};

class Expression {
 public:
  /// In strings a backslash escapes, as in C. Throws Error.
  [[nodiscard]] static Expression parse(std::string_view text);

  [[nodiscard]] static Expression boolean(bool truth);
  [[nodiscard]] static Expression integer(std::int64_t number);
  [[nodiscard]] static Expression real(double number);
  /// Needs no quotes or escapes. Throws Error for a null byte, or more than 4 MiB.
  [[nodiscard]] static Expression string(std::string_view text);

  Expression(const Expression&) = default;
  Expression& operator=(const Expression&) = default;

  [[nodiscard]] std::string to_string() const;

 private:
  friend Internals;
  struct State;
  explicit Expression(std::shared_ptr<const State> state);
  std::shared_ptr<const State> state_;
};

/// Named expressions. The case of a name does not matter.
class ClassAd {
 public:
  ClassAd();
  ClassAd(const ClassAd&) = default;
  ClassAd& operator=(const ClassAd&) = default;

  /// Adds or replaces an attribute. Throws Error if the name is empty or has a null byte.
  void set(std::string_view name, const Expression& definition);

  [[nodiscard]] std::optional<Expression> find(std::string_view name) const;
  /// In the order in which they were read or first set.
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  friend Internals;
  struct State;
  std::shared_ptr<const State> state_;
};

/// An evaluation that goes wrong or hits a limit throws no Error: its value is `error`.
[[nodiscard]] Value evaluate(const Expression& expression, const ClassAd& my = {});
[[nodiscard]] Value evaluate(const Expression& expression, const ClassAd& my, const ClassAd& target);

/// Whether each ad's Requirements holds with the other as TARGET. An ad without Requirements matches none.
[[nodiscard]] bool matches(const ClassAd& one, const ClassAd& other);

enum class AdFormat : std::uint8_t { long_lines, new_syntax, json, jsonl, xml };

/// Reads ads in any AdFormat, and parses every attribute. Throws Error.
[[nodiscard]] std::vector<ClassAd> parse_ads(std::string_view text);
/// The same for a file; "-" is standard input.
[[nodiscard]] std::vector<ClassAd> read_ads(const std::filesystem::path& file);

/// Leaves out the attributes that hold passwords, such as ClaimId. Throws Error for what the format cannot
/// hold.
[[nodiscard]] std::string format_ads(const std::vector<ClassAd>& ads, AdFormat format);

}  // namespace v1
}  // namespace parley
