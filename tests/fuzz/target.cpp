#include "tests/fuzz/target.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

namespace parley::fuzz {

void require(bool holds, std::string_view rule, std::string_view before, std::string_view after) {
  if (holds) return;
  fmt::print(stderr, "broken rule: {}\n{}\n{}\n", rule, before, after);
  std::abort();
}

bool is_nested_too_deep(const std::exception& refusal) {
  return std::string_view{refusal.what()}.find("exceeds the nesting limit") != std::string_view::npos;
}

MemoryFile::MemoryFile(std::string_view bytes) : descriptor_{memfd_create("input", MFD_CLOEXEC)} {
  require(write(descriptor_, bytes.data(), bytes.size()) == std::ssize(bytes), "the input can be stored");
}

MemoryFile::~MemoryFile() {
  close(descriptor_);
}

std::string MemoryFile::path() const {
  return fmt::format("/proc/self/fd/{}", descriptor_);
}

}  // namespace parley::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  parley::fuzz::try_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
