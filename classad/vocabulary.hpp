#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "classad/ad.hpp"

namespace parley::classad {

[[nodiscard]] std::size_t hash_bytes(std::span<const std::byte> bytes);

struct TextHash {
  using is_avalanching = void;
  std::size_t operator()(std::string_view text) const { return hash_bytes(std::as_bytes(std::span{text})); }
};

/// Keeps each spelling and each sequence of names once, in an arena. For one thread at a time.
class Vocabulary {
 public:
  explicit Vocabulary(Arena& arena) : arena_{&arena} {}

  /// Equal spellings get equal addresses.
  [[nodiscard]] Name name(std::string_view spelling);

  /// The layout of `names`, which come from name(); null if one of them is repeated.
  [[nodiscard]] const Layout* layout(std::span<const Name> names);

  /// Leaves each name once, in its first place and with its last definition, and gives their layout.
  const Layout& settle(std::vector<Name>& names, std::vector<const Expr*>& definitions);

 private:
  struct BySpelling {
    std::size_t operator()(std::span<const Name> names) const;
    bool operator()(std::span<const Name> a, std::span<const Name> b) const;
  };

  Arena* arena_;
  boost::unordered_flat_map<std::string_view, Name, TextHash> names_;
  boost::unordered_flat_map<std::span<const Name>, const Layout*, BySpelling, BySpelling> layouts_;
};

}  // namespace parley::classad
