#include "classad/ad.hpp"

#include <algorithm>
#include <bit>

#include <boost/unordered/unordered_flat_map.hpp>

namespace parley::classad {
namespace {

const Layout& empty_layout() {
  static Arena arena;
  static const Layout& layout = Layout::make(arena, {});
  return layout;
}

}  // namespace

const Layout& Layout::make(Arena& arena, std::span<const Name> names) {
  const auto buckets = arena.array<std::uint32_t>(std::bit_ceil((names.size() * 3) + 1));
  std::ranges::fill(buckets, kAbsent);
  const std::size_t mask = buckets.size() - 1;
  for (std::uint32_t position = 0; position < names.size(); ++position) {
    std::size_t bucket = names[position].id();
    while (buckets[bucket & mask] != kAbsent) ++bucket;
    buckets[bucket & mask] = position;
  }
  auto& layout = arena.make<Layout>();
  layout.names_ = arena.copy(names);
  layout.buckets_ = buckets;
  return layout;
}

Ad::Ad() : layout_{&empty_layout()} {}

AdBuilder& AdBuilder::set(std::string_view name, const Expr& definition) {
  names_.emplace_back(arena_->copy(name));
  definitions_.push_back(&definition);
  return *this;
}

AdBuilder& AdBuilder::set(std::string_view name, Value value) {
  return set(name, make_literal(*arena_, value));
}

Ad AdBuilder::build(const Ad* base) const {
  boost::unordered_flat_map<Name, std::size_t> positions;
  std::vector<Name> names;
  const auto definitions = arena_->array<const Expr*>(names_.size());
  for (std::size_t i = 0; i < names_.size(); ++i) {
    const auto [entry, fresh] = positions.try_emplace(names_[i], names.size());
    if (fresh) names.push_back(names_[i]);
    definitions[entry->second] = definitions_[i];
  }
  return {Layout::make(*arena_, names), definitions.data(), base};
}

const Literal& make_literal(Arena& arena, Value value) {
  return arena.make<Literal>(value.is(Type::string) ? Value::string(arena.copy(value.as_string())) : value);
}

}  // namespace parley::classad
