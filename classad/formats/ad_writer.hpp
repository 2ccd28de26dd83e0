#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "classad/ad.hpp"

namespace parley::classad {

enum class AdFormat : std::uint8_t { long_lines, new_syntax, json, jsonl, xml };

/// From "long", "new", "json", "jsonl" or "xml", in any case.
[[nodiscard]] std::optional<AdFormat> ad_format_named(std::string_view name);

/// Appends a file of ads to a string, which the caller may empty between ads. Private attributes are left
/// out. Throws InputError, without a place, for what the format cannot hold.
class AdWriter {
 public:
  AdWriter(std::string& out, AdFormat format);

  void write(const Ad& ad);
  /// Only those of the names that the ad defines.
  void write(const Ad& ad, std::span<const Name> names);
  void finish();

 private:
  std::string* out_;
  AdFormat format_;
  std::size_t count_ = 0;
};

}  // namespace parley::classad
