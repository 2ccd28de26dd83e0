#include "negotiator/cedar/security/unmet.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/security/authenticator.hpp"
#include "negotiator/cedar/security/policy_knobs.hpp"
#include "negotiator/cedar/security/secret_files.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

class UnmetSettings {
 public:
  explicit UnmetSettings(const config::Configuration& configuration)
      : configuration_{configuration},
        security_{read_security(configuration, Role::daemon)},
        found_{security_->name_map.faults()} {
    std::ranges::copy(security_->network.warnings, std::back_inserter(found_));
    check_privacy("SEC_PASSWORD_FILE", security_->methods.password_file);
    check_privacy("SEC_TOKEN_POOL_SIGNING_KEY_FILE", security_->keyring.pool_key_file);
  }

  void check(const PolicyKnobs& knobs, Side side) {
    const SecRequirement authentication = knobs.read().with_implied_authentication().authentication;
    if (authentication == SecRequirement::never) return;
    check_cipher(knobs.knob("CRYPTO_METHODS"));
    check_spelling(knobs.knob("AUTHENTICATION_METHODS"));
    if (authentication == SecRequirement::required) check_methods(knobs.knob("AUTHENTICATION_METHODS"), side);
  }

  std::vector<Diagnostic> take() { return std::move(found_); }

 private:
  void check_privacy(std::string_view knob, const std::filesystem::path& file) {
    if (!is_open_to_others(file)) return;
    const std::string name = printable(file.native());
    add(knob,
        fmt::format("other users have access to the secret in {}, so HTCondor's daemons refuse it", name),
        fmt::format("chmod 600 {}", name));
  }

  void check_spelling(const std::string& knob) {
    for (const std::string& name : configuration_.list(knob)) {
      if (is_method_name(name)) continue;
      add(knob,
          fmt::format("{} has '{}', which is no method of authentication", knob, printable_excerpt(name)),
          "correct its spelling; the usual ones are FS, IDTOKENS, PASSWORD, SSL, KERBEROS and MUNGE");
    }
  }

  void check_cipher(const std::string& knob) {
    const auto ciphers = configuration_.text(knob);
    if (!ciphers || list_has(*ciphers, "AES")) return;
    add(knob, fmt::format("{} is '{}', but Parley encrypts only with AES", knob, printable_excerpt(*ciphers)),
        "put AES first in it, here and on the hosts that parleyd talks to");
  }

  /// One method that works is enough.
  void check_methods(const std::string& knob, Side side) {
    std::vector<Lack> lacks;
    for (const std::string& name : configuration_.list(knob)) {
      const Method method = to_method(name);
      if (method == Method::none) continue;
      std::optional<Lack> lack = authenticator_of(method).lack(*security_, side);
      if (!lack || !lack->is_certain) return;
      lack->message = fmt::format("{}: {}", name_for_people(name_of(method)), lack->message);
      lacks.push_back(std::move(*lack));
    }
    const std::string other_method =
        "add FS for this host, and IDTOKENS for others, here and on the hosts that parleyd talks to";
    if (lacks.empty()) {
      add(knob,
          fmt::format("authentication is required, but Parley has none of the methods in {}: '{}'", knob,
                      printable_excerpt(configuration_.text(knob).value_or(""))),
          other_method);
    }
    for (const Lack& lack : lacks) {
      add(!lack.knob.empty() && configuration_.place_of(lack.knob) ? lack.knob : knob,
          fmt::format("no method of {} is usable, though authentication is required. {}", knob, lack.message),
          lack.fix.empty() ? other_method : lack.fix);
    }
  }

  /// Levels share their knobs, so the same finding comes up several times.
  void add(std::string_view knob, std::string message, std::string fix) {
    if (std::ranges::count(found_, message, &Diagnostic::message) > 0) return;
    found_.push_back(configuration_.diagnostic(knob, std::move(message), std::move(fix)));
  }

  const config::Configuration& configuration_;
  std::shared_ptr<const Security> security_;
  std::vector<Diagnostic> found_;
};

}  // namespace

std::vector<Diagnostic> unmet_security(const config::Configuration& configuration) {
  UnmetSettings unmet{configuration};
  if (const PolicyKnobs calling{configuration}; calling.negotiates()) unmet.check(calling, Side::client);
  for (const Level level : kLevels) {
    if (level != Level::anyone) unmet.check(PolicyKnobs{configuration, level}, Side::server);
  }
  return unmet.take();
}

}  // namespace parley::cedar
