#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "classad/ascii.hpp"

namespace parley::classad {

/// An attribute's name. Its identity is a 64-bit hash of the lower-cased spelling, so names compare as
/// integers and need no shared table. The spelling is borrowed.
class Name {
 public:
  constexpr Name() = default;
  constexpr explicit Name(std::string_view spelling) : spelling_{spelling} {
    for (const char c : spelling) {
      id_ = (id_ ^ static_cast<unsigned char>(ascii::lower(c))) * 0x9E3779B97F4A7C15;
      id_ ^= id_ >> 29;
    }
  }

  [[nodiscard]] constexpr std::uint64_t id() const { return id_; }
  [[nodiscard]] constexpr std::string_view spelling() const { return spelling_; }

  friend constexpr bool operator==(const Name& a, const Name& b) { return a.id_ == b.id_; }
  friend constexpr std::size_t hash_value(const Name& name) { return name.id_; }

 private:
  std::uint64_t id_ = 0x243F6A8885A308D3;
  std::string_view spelling_;
};

}  // namespace parley::classad
