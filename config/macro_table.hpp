#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "classad/ascii.hpp"
#include "classad/diagnostic.hpp"
#include "config/limits.hpp"

namespace parley::config {

struct Macro {
  std::string name;  ///< As written, with any prefix.
  std::string raw;   ///< The value, in which only references to the macro itself are expanded.
  Place place;       ///< Where the value begins.
};

/// The assignments read so far, as one negotiator sees them.
class MacroTable {
 public:
  explicit MacroTable(std::string_view local_name = {});

  /// The assignment in force: LOCALNAME.name, else NEGOTIATOR.name, else name. Null if there is none.
  [[nodiscard]] const Macro* find(std::string_view name) const;
  /// Where that assignment is, or an empty place if there is none.
  [[nodiscard]] Place place_of(std::string_view name) const;
  /// The unexpanded text of that assignment, or else of the built-in default.
  [[nodiscard]] std::string_view raw(std::string_view name) const;
  /// Every name assigned, without this negotiator's prefixes, sorted.
  [[nodiscard]] std::vector<std::string> names() const;

  /// The table as a program without this negotiator's prefixes sees it.
  [[nodiscard]] MacroTable without_prefixes() const;

  /// From now on the prefix TOOL. holds, in place of this negotiator's.
  void become_tool();
  /// From now on this prefix holds too, and overrides the others.
  void add_prefix(std::string_view name) { prefixes_.insert(prefixes_.begin(), std::string{name} + '.'); }

  /// Throws Refusal.
  void assign(std::string_view name, std::string_view value, Place place, Budget& budget);
  /// Drops the prefixed assignments that would hide `name`.
  void uncover(std::string_view name);
  /// Drops every assignment that gives `name` a value.
  void erase(std::string_view name);
  /// Sets a default that depends on how the configuration was loaded.
  void provide(std::string_view name, std::string value);

 private:
  [[nodiscard]] std::string_view unprefixed(std::string_view name) const;
  [[nodiscard]] std::string bind_self(std::string_view name, std::string_view value, Budget& budget) const;

  std::vector<std::string> prefixes_;  ///< Each ends in a dot. An earlier one overrides a later one.
  std::map<std::string, Macro, ascii::ILess> macros_;
  std::map<std::string, std::string, ascii::ILess> provided_;
};

}  // namespace parley::config
