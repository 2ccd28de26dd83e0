#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "classad/ascii.hpp"

namespace parley::classad {

/// An attribute's name, without regard to case. The spelling is borrowed, and must last as long as the name
/// is compared.
///
/// Names need no shared table, and mostly compare as integers: a short one is packed into its id whole. The
/// id of any other is only a hash, so there equal ids are confirmed by the spellings.
class Name {
 public:
  constexpr Name() = default;
  constexpr explicit Name(std::string_view spelling) : spelling_{spelling} {
    const auto whole = packed(spelling);
    id_ = whole ? *whole : hashed(spelling);
  }

  /// Equal names have equal ids. Two long names may have them too, so an id is no key.
  [[nodiscard]] constexpr std::uint64_t id() const { return id_; }
  /// Whether no other name has this id.
  [[nodiscard]] constexpr bool has_own_id() const { return (id_ & kHashed) == 0; }
  [[nodiscard]] constexpr std::string_view spelling() const { return spelling_; }

  friend constexpr bool operator==(const Name& a, const Name& b) {
    return a.id_ == b.id_ && (a.has_own_id() || same_spelling(a.spelling_, b.spelling_));
  }
  friend constexpr std::size_t hash_value(const Name& name) { return name.id_; }

 private:
  static constexpr std::uint64_t kHashed = std::uint64_t{1} << 63;
  static constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15;

  /// Up to 12 letters, digits and underscores are a number in base 38, which is below 2^63.
  static constexpr std::optional<std::uint64_t> packed(std::string_view spelling) {
    if (spelling.size() > 12) return std::nullopt;
    std::uint64_t number = 0;
    for (const char each : spelling) {
      const char c = ascii::lower(each);
      const bool is_letter = c >= 'a' && c <= 'z';
      const bool is_digit = c >= '0' && c <= '9';
      if (!is_letter && !is_digit && c != '_') return std::nullopt;
      number = (number * 38) + 1;
      if (c != '_') number += static_cast<std::uint64_t>(is_letter ? c - 'a' + 1 : c - '0' + 27);
    }
    // Tables go by the low bits. Both steps of this mixing can be undone, so different numbers stay so.
    number = (number * kOdd) & ~kHashed;
    return number ^ (number >> 29);
  }

  static constexpr std::uint64_t hashed(std::string_view spelling) {
    std::uint64_t hash = 0x243F6A8885A308D3;
    for (const char c : spelling) {
      hash = (hash ^ static_cast<unsigned char>(ascii::lower(c))) * kOdd;
      hash ^= hash >> 29;
    }
    return hash | kHashed;
  }

  /// Not inlined, which keeps each lookup small. Most names are always spelt in the same case.
  [[gnu::noinline, gnu::pure]] static constexpr bool same_spelling(std::string_view a, std::string_view b) {
    return a == b || ascii::iequals(a, b);
  }

  std::uint64_t id_ = 0;
  std::string_view spelling_;
};

}  // namespace parley::classad
