#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include "classad/evaluator.hpp"
#include "classad/vocabulary.hpp"

namespace parley::match {

/// The key of a cache: a sequence of codes and addresses.
using Key = std::vector<std::uint64_t>;

struct KeyHash {
  using is_avalanching = void;
  std::size_t operator()(const Key& key) const { return classad::hash_bytes(std::as_bytes(std::span{key})); }
};

template <typename Mapped>
using KeyMap = boost::unordered_flat_map<Key, Mapped, KeyHash>;

[[nodiscard]] inline std::uint64_t address(const void* object) {
  return reinterpret_cast<std::uintptr_t>(object);
}

/// Turns values into integers that are equal only if no expression could tell the values apart.
class Dictionary {
 public:
  /// Appends two words. `abandoned` marks an `error` that came from a limit of the evaluator, which differs
  /// from an ordinary one.
  void append(Key& key, const classad::Value& value, bool abandoned = false);
  /// Appends two words for a definition, which may be null.
  void append(Key& key, const classad::Expr* definition);
  /// Appends one word.
  void append(Key& key, const classad::Name& name);

 private:
  std::uint64_t code(std::string_view text);

  classad::Arena texts_;
  boost::unordered_flat_map<std::string_view, std::uint64_t, classad::TextHash> codes_;
  boost::unordered_flat_map<classad::Name, std::uint64_t> name_codes_;
};

}  // namespace parley::match
