#include "negotiator/cycle/policies/spread/topology.hpp"

#include "classad/ascii.hpp"
#include "classad/print.hpp"

namespace parley::cycle {

std::size_t Topology::domains_of(std::size_t key) {
  if (!keys_[key].is_read_whole) {
    for (const SlotPosition slot : table_.positions()) static_cast<void>(domain_of(key, slot));
    keys_[key].is_read_whole = true;
  }
  return keys_[key].names.size();
}

Topology::Domain Topology::read(std::size_t key, SlotPosition slot) {
  const classad::Name attribute{attributes_[key]};
  const classad::Value value = evaluator_.attribute(attribute, table_.ad(slot));
  if (value.is(classad::Type::undefined) || value.is(classad::Type::error)) return kNowhere;
  std::string name = value.text() ? std::string{*value.text()} : classad::to_string(value);
  Key& known = keys_[key];
  const auto [entry, fresh] = known.by_name.try_emplace(ascii::lower(name), known.names.size());
  if (fresh) known.names.push_back(std::move(name));
  return entry->second;
}

}  // namespace parley::cycle
