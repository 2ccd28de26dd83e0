#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/lines.hpp"
#include "config/macro_table.hpp"
#include "config/release.hpp"

namespace parley::config {

/// The result of reading a configuration.
struct Contents {
  MacroTable macros;
  std::vector<Diagnostic> warnings{};
  std::vector<Diagnostic> extensions{};            ///< What Parley accepted and HTCondor would not.
  std::optional<MacroTable> before_environment{};  ///< Without prefixes.
  std::optional<Release> release{};                ///< HTCondor's, once a statement has depended on it.
  std::optional<Place> first_test_of_release{};    ///< The first condition that did.
};

/// Carries out the statements of the macro language. Throws InputError.
class Reader {
 public:
  /// Without a `release`, it looks for the installed one when a statement first needs it.
  explicit Reader(Contents& contents, std::optional<Release> release = kAssumedRelease)
      : contents_{contents}, given_release_{release} {}

  void read_text(std::string_view text, const std::string& name);
  /// Reads a file, or the output of a command that ends in '|'. A failure is reported at `named_at`.
  void read_source(std::string_view source, const Place& named_at, bool required = true);
  void assign(std::string_view name, std::string_view value, const Place& place);
  /// A macro's value after the statements read so far.
  [[nodiscard]] std::string value(std::string_view name);
  /// The release of the HTCondor that those statements point to.
  [[nodiscard]] std::optional<Release> find_release();

 private:
  /// The same for all statements. It also sets CONDOR_VERSION.
  Release release();
  void append(std::string_view name, std::string_view operation, std::string_view value, const Place& place);
  void read_lines(std::string_view text, const Place& origin);
  void run_directive(std::string_view words, std::string_view operand, const Place& place);
  void include(const std::vector<std::string_view>& options, std::string_view operand, const Place& place);
  void use(std::string_view category, std::string_view templates, const Place& place);
  [[nodiscard]] std::string run(std::string_view command, const Place& place);
  void warn(Diagnostic warning);
  [[nodiscard]] std::string expand(std::string_view text);

  Contents& contents_;
  std::optional<Release> given_release_;
  Budget budget_;
  std::size_t depth_ = 0;
};

/// A macro's expanded value. Throws InputError, with the macro's name and place.
[[nodiscard]] std::string value_of(std::string_view name, const MacroTable& macros, Budget& budget);

}  // namespace parley::config
