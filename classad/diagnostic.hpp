#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace parley {

/// Where some text stands. Lines and columns count from 1; 0 means unknown.
struct Place {
  std::string file{};
  std::size_t line = 0;
  std::size_t column = 0;
};

struct Diagnostic {
  Place place{};
  std::string message{};
};

/// "pool.conf:12:36", without the parts that are unknown.
[[nodiscard]] std::string to_string(const Place& place);
/// "pool.conf:12:36: expected ')'".
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);

/// Input that Parley refuses. what() is the whole diagnostic.
class InputError : public std::runtime_error {
 public:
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
