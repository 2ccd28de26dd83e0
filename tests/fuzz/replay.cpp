// Takes libFuzzer's place in an ordinary build: gives each named file to the target once.
#include <fmt/core.h>

#include <fstream>
#include <iterator>
#include <span>

#include "tests/fuzz/target.hpp"

int main(int count, char** arguments) try {
  for (const char* path : std::span{arguments + 1, arguments + count}) {
    fmt::print(stderr, "Running: {}\n", path);
    std::ifstream file{path, std::ios::binary};
    parley::fuzz::require(file.is_open(), "the file can be read");
    parley::fuzz::try_input(std::string{std::istreambuf_iterator<char>{file}, {}});
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
