#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "classad/diagnostic.hpp"
#include "classad/expr.hpp"

namespace parley::classad {

/// How backslashes in strings are read and written. Long ads, knobs and the wire use the old syntax.
enum class Syntax : std::uint8_t { old_strings, new_strings };

inline constexpr std::size_t kMaxNesting = 500;  ///< Brackets within brackets.
inline constexpr std::size_t kMaxHeight = 10'000;
inline constexpr std::size_t kMaxExpressionBytes = std::size_t{4} << 20;
inline constexpr std::size_t kMaxAdBytes = std::size_t{16} << 20;

/// "the ad exceeds the size limit of 16 MiB"
[[nodiscard]] std::string too_large(std::string_view what, std::size_t limit);

/// The place of the byte that follows `text`, which begins at `start`.
[[nodiscard]] Place place_after(std::string_view text, Place start);

/// Parses expressions and owns them. Within a pool, equal trees and sub-trees have equal addresses, and a
/// text is parsed once. Safe on any thread.
class ExprPool {
 public:
  ExprPool();
  ~ExprPool();
  ExprPool(const ExprPool&) = delete;
  ExprPool& operator=(const ExprPool&) = delete;

  /// Throws InputError. `start` is where the text begins in its file.
  [[nodiscard]] const Expr& parse(std::string_view text, Syntax syntax, const Place& start = {});

  /// Parses the new-syntax `[ ... ]` that `text` starts with, and removes it. Throws InputError.
  [[nodiscard]] const Record& take_ad(std::string_view& text, const Place& start);

  // For formats with a syntax of their own. Children must come from this pool; texts are copied.
  [[nodiscard]] const Expr& literal(Value value);
  [[nodiscard]] const Expr& list(std::span<const Expr* const> items);
  [[nodiscard]] const Record& record(std::span<const std::string_view> names,
                                     std::span<const Expr* const> definitions);

  /// Bytes held.
  [[nodiscard]] std::size_t size() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace parley::classad
