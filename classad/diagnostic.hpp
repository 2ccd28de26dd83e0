#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace parley {

/// A position in a file. Lines and columns count from 1; 0 means unknown.
struct Place {
  std::string file{};
  std::size_t line = 0;
  std::size_t column = 0;
};

/// The kinds of fault that a program must tell apart.
enum class Fault : std::uint8_t {
  other,
  bad_value,               ///< A knob's value has the wrong type or is out of range.
  bad_value_with_comment,  ///< The same, and the message says that a comment may be the cause.
  comment_in_value,        ///< A value holds what looks like a comment, whether or not that makes it bad.
};

/// An error or a warning. The message and the fix are for people; programs go by the other fields.
struct Diagnostic {
  Place place{};
  std::string message{};
  std::string knob{};  ///< The knob or macro to change, if there is one.
  std::string fix{};   ///< What to do about it, such as "remove it". It may be empty.
  Fault fault = Fault::other;
};

/// "pool.conf:12:36", without the parts that are unknown.
[[nodiscard]] std::string to_string(const Place& place);
/// "place: message; fix", without the parts that are empty.
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);

/// Input that Parley refuses. what() is the whole diagnostic.
class InputError : public std::runtime_error {
 public:
  explicit InputError(Diagnostic diagnostic);
  InputError(Place place, std::string message);
  [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

/// Input that is well formed as far as it was read, but past a stated limit.
class LimitError : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace parley
