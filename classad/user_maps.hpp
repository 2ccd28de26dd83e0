#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "classad/ascii.hpp"
#include "classad/diagnostic.hpp"
#include "classad/pattern.hpp"

namespace parley::classad {

/// The named tables behind userMap(). Looking up is safe on any thread.
class UserMaps {
 public:
  struct Answer {
    std::optional<std::string> text{};
    /// As for Pattern::Match.
    std::uint64_t work = 0;
    bool gave_up = false;
  };

  /// Each line is `* key result`, where the key is a word, a quoted text or a `/pattern/`. Replaces any map
  /// of that name. Throws InputError; `start` is the place of the first line.
  void add(std::string_view name, std::string_view map_text, const Place& start);

  /// The result of the first line that fits. `name.method` selects the lines that start with that word
  /// instead of `*`.
  [[nodiscard]] Answer look_up(std::string_view name, std::string_view key) const;

 private:
  struct Result {
    std::size_t line;
    std::string text;
  };
  struct Table {
    std::map<std::string, Result, std::less<>> exact;
    std::vector<std::pair<Pattern, Result>> patterns;
  };
  using Methods = std::map<std::string, Table, ascii::ILess>;

  static Answer look_up(const Table& table, std::string_view key);

  std::map<std::string, Methods, ascii::ILess> maps_;
};

}  // namespace parley::classad
