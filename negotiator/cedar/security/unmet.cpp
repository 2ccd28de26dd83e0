#include "negotiator/cedar/security/unmet.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/security/access.hpp"
#include "negotiator/cedar/security/policy_knobs.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

class UnmetSettings {
 public:
  explicit UnmetSettings(const config::Configuration& configuration) : configuration_{configuration} {}

  void check(const PolicyKnobs& knobs) {
    const SecRequirement authentication = knobs.read().with_implied_authentication().authentication;
    if (authentication != SecRequirement::never) check_cipher(knobs.knob("CRYPTO_METHODS"));
    if (authentication == SecRequirement::required) check_methods(knobs.knob("AUTHENTICATION_METHODS"));
  }

  std::vector<Diagnostic> take() { return std::move(found_); }

 private:
  void check_cipher(const std::string& knob) {
    const auto ciphers = configuration_.text(knob);
    if (!ciphers || list_has(*ciphers, "AES")) return;
    add(knob,
        fmt::format("{} is '{}', but Parley encrypts only with AES", knob, printable_excerpt(*ciphers)),
        "put AES first in it, here and on the hosts that parleyd talks to");
  }

  void check_methods(const std::string& knob) {
    const std::string methods = configuration_.text(knob).value_or("");
    const auto is_known = [](std::string_view name) { return to_method(name) != Method::none; };
    if (std::ranges::any_of(ascii::items(methods), is_known)) return;
    add(knob,
        fmt::format("authentication is required, but Parley has none of the methods in {}: '{}'", knob,
                    printable_excerpt(methods)),
        "add FS for this host, and IDTOKENS for others, here and on the hosts that parleyd talks to");
  }

  /// Levels share their knobs, so the same finding comes up several times.
  void add(std::string_view knob, std::string message, std::string fix) {
    if (std::ranges::count(found_, message, &Diagnostic::message) > 0) return;
    found_.push_back(configuration_.diagnostic(knob, std::move(message), std::move(fix)));
  }

  const config::Configuration& configuration_;
  std::vector<Diagnostic> found_;
};

}  // namespace

std::vector<Diagnostic> unmet_security(const config::Configuration& configuration) {
  UnmetSettings unmet{configuration};
  if (const PolicyKnobs calling{configuration}; calling.negotiates()) unmet.check(calling);
  for (const Level level : kLevels) {
    if (level != Level::anyone) unmet.check(PolicyKnobs{configuration, level});
  }
  return unmet.take();
}

}  // namespace parley::cedar
