#pragma once

#include <map>
#include <string>
#include <string_view>

#include "classad/ascii.hpp"
#include "classad/diagnostic.hpp"
#include "classad/map_file.hpp"

namespace parley::classad {

/// The named tables behind userMap(). Looking up is safe on any thread.
class UserMaps {
 public:
  using Answer = MapFile::Answer;

  /// Each line is `* key result`, where the key is a word, a quoted text or a `/pattern/`. Replaces any map
  /// of that name. Throws InputError; `start` is the place of the first line.
  void add(std::string_view name, std::string_view map_text, const Place& start);

  /// The result of the first line that fits. `name.method` selects the lines that start with that word
  /// instead of `*`.
  [[nodiscard]] Answer look_up(std::string_view name, std::string_view key) const;

 private:
  std::map<std::string, MapFile, ascii::ILess> maps_;
};

}  // namespace parley::classad
