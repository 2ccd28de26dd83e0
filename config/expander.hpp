#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "config/macro_table.hpp"
#include "config/reference.hpp"

namespace parley::config {

/// Pastes macros into text, each macro being expanded once. Throws Refusal.
class Expander {
 public:
  Expander(const MacroTable& macros, Budget& budget) : macros_{macros}, budget_{budget} {}

  /// The fully expanded value of a macro; empty if it is not defined.
  [[nodiscard]] std::string value(std::string_view name);
  /// The text with every reference expanded.
  [[nodiscard]] std::string expand(std::string_view text);

 private:
  const std::string& paste_macro(std::string_view name);
  std::string paste(std::string_view text);
  std::string replacement(const Reference& reference);
  [[noreturn]] void refuse_circle(std::string_view name) const;

  const MacroTable& macros_;
  Budget& budget_;
  std::map<std::string, std::string, ascii::ILess> done_;
  std::vector<std::string_view> open_;  ///< The macros being expanded, outermost first.
  std::size_t depth_ = 0;
};

/// A value that expands to `text`.
[[nodiscard]] std::string as_literal(std::string_view text);

}  // namespace parley::config
