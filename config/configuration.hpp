#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "classad/ascii.hpp"
#include "classad/diagnostic.hpp"
#include "classad/expr_pool.hpp"

namespace parley::config {

struct Contents;
struct Macro;

/// Expanded values, by the name of their macro.
using KnobValues = std::map<std::string, std::string, ascii::ILess>;

struct LoadOptions {
  /// Unset: CONDOR_CONFIG, then HTCondor's usual places.
  std::optional<std::filesystem::path> file{};
  std::string local_name{};
  /// Whether finding no file in the usual places is an error, or just an empty configuration.
  bool required = true;
};

/// HTCondor's macros as a negotiator sees them, over the defaults of the knob table.
/// Reading a bad value throws an InputError that has the knob's name and the place that set it.
/// It never changes, so copies are cheap and any thread may read it.
class Configuration {
 public:
  /// The defaults alone.
  Configuration();
  /// Reads the files and the process's environment.
  [[nodiscard]] static Configuration load(const LoadOptions& options);
  /// Reads `text` alone.
  [[nodiscard]] static Configuration parse(std::string_view text);
  /// A copy in which `NAME = value` holds, even where a prefixed NAME was set.
  [[nodiscard]] Configuration with(std::string_view assignment) const;
  /// The same for values that are not to be expanded again. `source` is what messages call their place.
  [[nodiscard]] Configuration with_values(const KnobValues& values, const std::string& source) const;
  /// A copy in which these macros have their defaults.
  [[nodiscard]] Configuration without(const std::vector<std::string>& names) const;

  /// A copy in which the macro has another default.
  [[nodiscard]] Configuration with_default(std::string_view name, std::string value) const;
  /// The configuration as a user's tool sees it: TOOL.NAME holds, and NEGOTIATOR.NAME does not.
  [[nodiscard]] Configuration for_tool() const;
  /// The configuration as a partition sees it: its name holds as a prefix, except for the knobs that are the
  /// same in the whole pool.
  [[nodiscard]] Configuration for_partition(std::string_view partition) const;

  /// The expanded value of any macro, or nothing if it is not defined.
  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
  /// The values that the macro may have for the pool's other programs. They do not see this negotiator's
  /// prefixes, and may or may not share its environment.
  [[nodiscard]] std::vector<std::string> texts_for_others(std::string_view name) const;
  /// Where the macro was set; nothing for a default.
  [[nodiscard]] std::optional<Place> place_of(std::string_view name) const;
  /// An error or warning about `knob`, placed where the knob was set. The message should name the knob too.
  [[nodiscard]] Diagnostic diagnostic(std::string_view knob, std::string message, std::string fix = {},
                                      Fault fault = Fault::other) const;
  /// The assignment in force (see macro_table.hpp); null for a default.
  [[nodiscard]] const Macro* assignment_of(std::string_view name) const;
  /// The macro's text before expansion: the assigned text, or else the default.
  [[nodiscard]] std::string_view raw(std::string_view name) const;
  /// The names that were set, without the prefixes that apply to this negotiator, sorted.
  [[nodiscard]] std::vector<std::string> names() const;
  /// The warnings from loading, including those about knobs that are set but that Parley ignores.
  [[nodiscard]] const std::vector<Diagnostic>& warnings() const;
  /// What Parley accepts here but HTCondor would refuse: a byte-order mark, `yes` or `no` as a boolean.
  [[nodiscard]] std::vector<Diagnostic> extensions() const;

  // The knob must be in the table, whose range is enforced. An empty value means the default.
  // These, and expression(), honour a knob's former name. integer() also reads sizes, in bytes.
  [[nodiscard]] bool boolean(std::string_view knob) const;
  [[nodiscard]] std::int64_t integer(std::string_view knob) const;
  [[nodiscard]] double real(std::string_view knob) const;
  // For knobs without a default, such as GROUP_QUOTA_<group>, which are asked for by their full name.
  [[nodiscard]] std::optional<bool> optional_boolean(std::string_view knob) const;
  [[nodiscard]] std::optional<std::int64_t> optional_integer(std::string_view knob) const;
  [[nodiscard]] std::optional<double> optional_real(std::string_view knob) const;
  /// The macro's items, split at commas and blanks.
  [[nodiscard]] std::vector<std::string> list(std::string_view name) const;
  /// Null if the macro has no value. Here an empty assignment does not bring back the default.
  [[nodiscard]] const classad::Expr* expression(std::string_view name, classad::ExprPool& pool) const;

 private:
  explicit Configuration(Contents contents);

  std::shared_ptr<const Contents> contents_;
};

}  // namespace parley::config
