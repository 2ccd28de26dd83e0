#include "config/macro_table.hpp"

#include <set>
#include <utility>

#include "config/builtins.hpp"
#include "config/functions.hpp"
#include "config/host.hpp"
#include "config/reference.hpp"
#include "config/release.hpp"

namespace parley::config {
namespace {

/// Facts that no assignment changes.
bool is_fixed(std::string_view name) {
  return ascii::iequals(name, "SUBSYSTEM") ||
         (ascii::istarts_with(name, "DETECTED_") && !detected(name).empty());
}

}  // namespace

MacroTable::MacroTable(std::string_view local_name) {
  provide("CONDOR_VERSION", release_text(kAssumedRelease));
  if (!local_name.empty()) {
    prefixes_.push_back(std::string{local_name} + '.');
    provide("LOCALNAME", std::string{local_name});
  }
  prefixes_.emplace_back("NEGOTIATOR.");
}

const Macro* MacroTable::find(std::string_view name) const {
  for (std::string key : prefixes_) {
    if (const auto found = macros_.find(key.append(name)); found != macros_.end()) return &found->second;
  }
  const auto found = macros_.find(name);
  return found == macros_.end() ? nullptr : &found->second;
}

Place MacroTable::place_of(std::string_view name) const {
  const Macro* macro = find(name);
  return macro == nullptr ? Place{} : macro->place;
}

std::string_view MacroTable::raw(std::string_view name) const {
  if (const Macro* macro = find(name)) return macro->raw;
  if (const auto found = provided_.find(name); found != provided_.end()) return found->second;
  return builtin(name);
}

std::vector<std::string> MacroTable::names() const {
  std::set<std::string_view, ascii::ILess> distinct;
  for (const auto& [key, macro] : macros_) distinct.insert(unprefixed(macro.name));
  return {distinct.begin(), distinct.end()};
}

MacroTable MacroTable::without_prefixes() const {
  MacroTable table = *this;
  table.prefixes_.clear();
  return table;
}

void MacroTable::become_tool() {
  prefixes_ = {"TOOL."};
  provide("SUBSYSTEM", "TOOL");
  provide("LOCALNAME", "TOOL");
}

void MacroTable::assign(std::string_view name, std::string_view value, Place place, Budget& budget) {
  if (is_fixed(name)) return;
  std::string bound = bind_self(name, value, budget);
  Macro& macro = macros_[std::string{name}];
  if (bound.size() > macro.raw.size()) budget.spend((bound.size() - macro.raw.size()) * Budget::kPerByteKept);
  budget.spend(place.file.size() * Budget::kPerByteKept);
  macro = {std::string{name}, std::move(bound), std::move(place)};
}

void MacroTable::uncover(std::string_view name) {
  const std::string_view plain = unprefixed(name);
  for (std::string key : prefixes_) {
    if (ascii::iequals(key.append(plain), name)) break;
    macros_.erase(key);
  }
}

void MacroTable::erase(std::string_view name) {
  uncover(name);
  macros_.erase(std::string{name});
}

void MacroTable::provide(std::string_view name, std::string value) {
  provided_[std::string{name}] = std::move(value);
}

std::string_view MacroTable::unprefixed(std::string_view name) const {
  for (const std::string& prefix : prefixes_) {
    if (name.size() > prefix.size() && ascii::istarts_with(name, prefix)) return name.substr(prefix.size());
  }
  return name;
}

std::string MacroTable::bind_self(std::string_view name, std::string_view value, Budget& budget) const {
  std::string bound;
  std::size_t copied = 0;
  for (std::size_t from = 0; const auto reference = next_reference(value, from, budget);) {
    const std::string_view wanted = reference->name();
    const bool is_path = reference->function.starts_with('F');
    if (!(reference->function.empty() || is_path) ||
        !(ascii::iequals(wanted, name) || ascii::iequals(wanted, unprefixed(name)))) {
      from = reference->begin + 1;  // A reference to the macro may be nested in this one.
      continue;
    }
    grow(bound, value.substr(copied, reference->begin - copied), budget);
    const std::string_view before = raw(wanted);
    if (is_path) {
      const auto look_up = [&](std::string_view /*name*/) { return std::optional{std::string{before}}; };
      budget.spend(before.size() * Budget::kPerByteKept);
      grow(bound, call_function(reference->function, wanted, look_up, budget), budget);
    } else if (!before.empty()) {
      grow(bound, before, budget);
    } else {
      grow(bound, bind_self(name, reference->fallback().value_or(""), budget), budget);
    }
    copied = from = reference->end;
  }
  grow(bound, value.substr(copied), budget);
  return bound;
}

}  // namespace parley::config
