#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "classad/ascii.hpp"
#include "negotiator/check/finding.hpp"

namespace parley::check {

/// The findings so far, and a copy of the configuration in which each refused value has been replaced, so
/// that readers that stop at their first fault can go on to the next.
class Inspection {
 public:
  static constexpr std::size_t kMaxErrors = 500;
  using Reader = std::function<void(const config::Configuration&)>;

  explicit Inspection(const config::Configuration& configuration);

  /// Runs `read` until it throws no InputError, or no replacement helps. Each refusal becomes an error.
  void attempt(const Reader& read);
  /// Unsets a knob for the readers that follow.
  void hide(std::string_view knob);

  void add(Severity severity, const Diagnostic& diagnostic);
  void add(Finding finding) { findings_.push_back(std::move(finding)); }
  /// Adds a reader's warnings, except those about a knob that was refused.
  void warn(const std::vector<Diagnostic>& warnings);
  void warn(std::string_view knob, std::string message, std::string fix);
  /// Warns of the cause of the warnings so far about `knob`, in their place. An error about it stands alone.
  void warn_instead(std::string_view knob, std::string message, std::string fix);

  [[nodiscard]] const config::Configuration& original() const { return original_; }
  [[nodiscard]] bool was_refused(std::string_view knob) const { return refused_.contains(knob); }
  /// Sorted by file and line, without repeats.
  [[nodiscard]] std::vector<Finding> findings() const;

 private:
  /// Records the error and replaces the refused value. Returns whether another attempt could get further.
  bool recover(Diagnostic refusal);

  config::Configuration original_;
  config::Configuration repaired_;
  std::set<std::string, ascii::ILess> refused_;
  std::vector<Finding> findings_;
};

}  // namespace parley::check
