#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "classad/ascii.hpp"
#include "classad/pattern.hpp"

namespace parley::classad {

/// HTCondor's format for maps, whose lines are `method key result`. Looking up is safe on any thread.
class MapFile {
 public:
  enum class Keys : std::uint8_t {
    literal,   ///< A key is a word or a quoted text, unless it is written `/pattern/`.
    patterns,  ///< Every key is a pattern.
  };

  struct Answer {
    std::optional<std::string> text{};
    /// As for Pattern::Match.
    std::uint64_t work = 0;
    bool gave_up = false;
  };

  /// What a check of a line needs.
  struct Rule {
    std::string method{};
    std::string surplus{};     ///< What follows the third field, unless it is a comment. It is ignored.
    bool lacks_group = false;  ///< Whether the result refers to a group that the key does not have.
  };

  /// All lines of a file's text, trimmed.
  [[nodiscard]] static std::vector<std::string_view> lines_of(std::string_view text);
  /// The path, if the line is `@include path`. Throws InputError.
  [[nodiscard]] static std::optional<std::string> included_by(std::string_view line);

  /// A blank line or a comment gives no rule. Throws InputError, without a place.
  std::optional<Rule> add_line(std::string_view line, Keys keys);

  /// The result of the method's first line that fits.
  [[nodiscard]] Answer look_up(std::string_view method, std::string_view key) const;

 private:
  struct Result {
    std::size_t line;
    std::string text;
  };
  struct Table {
    std::map<std::string, Result, std::less<>> exact;
    std::vector<std::pair<Pattern, Result>> patterns;
  };

  std::map<std::string, Table, ascii::ILess> methods_;
  std::size_t lines_ = 0;
};

}  // namespace parley::classad
