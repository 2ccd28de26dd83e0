#pragma once

#include <exception>
#include <string>
#include <string_view>

namespace parley::fuzz {

/// Each target defines it. Whatever it throws is a fault.
void try_input(std::string_view input);

/// Ends the program, and shows the texts, unless the rule holds.
void require(bool holds, std::string_view rule, std::string_view before = {}, std::string_view after = {});

/// Printing may add a bracket, as in `real("INF")`, and so pass the limit that the input just kept.
[[nodiscard]] bool is_nested_too_deep(const std::exception& refusal);

/// Bytes that can be opened by a path, though they are on no disk.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes);
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile();

  [[nodiscard]] std::string path() const;

 private:
  int descriptor_;
};

}  // namespace parley::fuzz
