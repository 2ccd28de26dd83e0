#include "classad/vocabulary.hpp"

#include <algorithm>

#include <boost/unordered/unordered_flat_set.hpp>
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace parley::classad {
namespace {

const char* address_of(const Name& name) {
  return name.spelling().data();
}

bool all_differ(std::span<const Name> names) {
  boost::unordered_flat_set<Name> seen(names.size());
  return std::ranges::all_of(names, [&](const Name& name) { return seen.insert(name).second; });
}

}  // namespace

std::size_t hash_bytes(std::span<const std::byte> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

std::size_t Vocabulary::BySpelling::operator()(std::span<const Name> names) const {
  return hash_bytes(std::as_bytes(names));
}

bool Vocabulary::BySpelling::operator()(std::span<const Name> a, std::span<const Name> b) const {
  return std::ranges::equal(a, b, {}, address_of, address_of);
}

Name Vocabulary::name(std::string_view spelling) {
  if (const auto known = names_.find(spelling); known != names_.end()) return known->second;
  const Name fresh{arena_->copy(spelling)};
  names_.emplace(fresh.spelling(), fresh);
  return fresh;
}

const Layout* Vocabulary::layout(std::span<const Name> names) {
  if (const auto known = layouts_.find(names); known != layouts_.end()) return known->second;
  if (!all_differ(names)) return nullptr;
  const Layout& fresh = Layout::make(*arena_, names);
  layouts_.emplace(fresh.names(), &fresh);
  return &fresh;
}

const Layout& Vocabulary::settle(std::vector<Name>& names, std::vector<const Expr*>& definitions) {
  if (const Layout* as_given = layout(names)) return *as_given;
  boost::unordered_flat_map<Name, std::size_t> positions;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto [entry, fresh] = positions.try_emplace(names[i], positions.size());
    if (fresh) names[entry->second] = names[i];
    definitions[entry->second] = definitions[i];
  }
  names.resize(positions.size());
  definitions.resize(positions.size());
  return *layout(names);
}

}  // namespace parley::classad
