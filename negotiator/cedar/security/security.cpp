#include "negotiator/cedar/security/security.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "negotiator/cedar/net/error.hpp"
#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/security/policy_knobs.hpp"
#include "negotiator/cedar/security/security_details.hpp"

namespace parley::cedar {
namespace {

using config::Configuration;

Keyring read_keyring(const Configuration& configuration, Role role) {
  const auto text = [&](std::string_view knob) { return configuration.text(knob).value_or(""); };
  const std::vector<std::string> domains = configuration.list("TRUST_DOMAIN");
  Keyring keyring{.trust_domain = domains.empty() ? "" : domains.front(),
                  .key_folder = text("SEC_PASSWORD_DIRECTORY"),
                  .pool_key_file = text("SEC_TOKEN_POOL_SIGNING_KEY_FILE"),
                  .pool_key_is_password = configuration.boolean("SEC_TOKEN_POOL_SIGNING_KEY_IS_PASSWORD"),
                  .max_age = configuration.integer("SEC_TOKEN_MAX_AGE")};
  if (const auto folder = configuration.text("SEC_TOKEN_DIRECTORY")) {
    keyring.token_folders.emplace_back(*folder);
  } else {
    if (const char* home = std::getenv("HOME"); role == Role::tool && home != nullptr) {
      keyring.token_folders.push_back(std::filesystem::path{home} / ".condor/tokens.d");
    }
    keyring.token_folders.emplace_back(text("SEC_TOKEN_SYSTEM_DIRECTORY"));
  }
  const auto pool = std::make_shared<classad::ExprPool>();
  keyring.revocation = {pool, configuration.expression("SEC_TOKEN_REVOCATION_EXPR", *pool)};
  return keyring;
}

std::optional<Session> inherited_session(std::string_view text, std::string_view user) {
  auto session = Session::from_text(text);
  if (session) session->identity.user = user;
  return session;
}

}  // namespace

std::shared_ptr<const Security> read_security(const Configuration& configuration, Role role,
                                              const Inheritance& inheritance) {
  const Configuration knobs = role == Role::tool ? configuration.for_tool() : configuration;
  auto security = std::make_shared<Security>();
  security->role = role;
  security->calling = PolicyKnobs{knobs}.read();
  security->skips_handshake = !PolicyKnobs{knobs}.negotiates();
  if (security->skips_handshake && !security->calling.is_met_by(Method::none, false)) {
    throw InputError{Diagnostic{
        .message = "security is REQUIRED, which it cannot be while SEC_CLIENT_NEGOTIATION is NEVER",
        .knob = "SEC_CLIENT_NEGOTIATION"}};
  }
  security->keyring = read_keyring(knobs, role);
  security->uid_domain = knobs.text("UID_DOMAIN").value_or("");
  security->methods = read_method_settings(knobs, role);
  security->name_map = NameMap{knobs};
  security->servers = Access::of_servers(knobs);
  security->network = read_network(knobs);
  security->uses_capabilities = knobs.boolean("SEC_ENABLE_MATCH_PASSWORD_AUTHENTICATION");
  if (role == Role::tool) return security;

  for (const Level level : kLevels) {
    security->serving.at(static_cast<std::size_t>(level)) = PolicyKnobs{knobs, level}.read();
  }
  security->access = Access{knobs};
  security->allows_remote_administration = knobs.boolean("SEC_ENABLE_REMOTE_ADMINISTRATION");
  security->master_session = inherited_session(inheritance.master_session, "condor@parent");
  if (knobs.boolean("SEC_USE_FAMILY_SESSION")) {
    security->family_session = inherited_session(inheritance.family_session, "condor@family");
  }
  return security;
}

std::string Security::with_domain(std::string_view name) const {
  return name.find('@') == std::string_view::npos ? fmt::format("{}@{}", name, uid_domain)
                                                  : std::string{name};
}

std::string Security::how_to_get_a_token() const {
  return fmt::format(
      "run `condor_token_create -identity {}@{}` on the central manager, and save the token in {}",
      role == Role::tool ? "USER" : "condor", keyring.trust_domain, keyring.token_folders.front().native());
}

std::string Security::why_refused(Level level, const Session& session, const Ip& ip,
                                  const DnsResult& names) const {
  const Identity& identity = session.identity;
  if (level == Level::anyone) return {};
  if (!policy(level).is_met_by(identity.method, !session.key.empty())) {
    return fmt::format("its connection lacks the security that {} requires", name_of(level));
  }
  if (identity.token && identity.token->scope && !levels_in_scope(*identity.token->scope).has(level)) {
    return fmt::format("its token's scope lacks {}", name_of(level));
  }
  if (access.admits(level, identity.user, ip, names)) return {};
  return fmt::format("ALLOW_{0} and DENY_{0} do not admit it{1}", name_of(level),
                     names.is_complete ? "" : ", while DNS fails");
}

Levels Security::rights(const Session& session, const Ip& ip, const DnsResult& names) const {
  Levels levels;
  for (const Level level : kLevels) {
    if (why_refused(level, session, ip, names).empty()) levels.add(level);
  }
  return levels;
}

}  // namespace parley::cedar
