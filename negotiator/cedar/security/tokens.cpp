#include "negotiator/cedar/security/tokens.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <nlohmann/json.hpp>

#include "classad/byte_order_mark.hpp"
#include "classad/evaluator.hpp"
#include "negotiator/cedar/net/error.hpp"
#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/security/privileges.hpp"
#include "negotiator/cedar/security/secret_files.hpp"
#include "negotiator/cedar/wire/crypto.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr std::string_view kPoolKey = "POOL";
constexpr std::size_t kMaxTokenBytes = std::size_t{16} << 10;
constexpr std::int64_t kMintedSeconds = 60;

/// Whether the text is short and all printable ASCII, so that a message can quote it unchanged.
bool is_quotable(std::string_view text) {
  return printable_excerpt(text) == text;
}

/// Hidden files and the backups of editors and package managers are ignored, so that a key which was replaced
/// does not stay valid through its backup.
bool is_proper_name(std::string_view name) {
  constexpr std::string_view kEndings[] = {"~", ".rpmsave", ".rpmnew", ".dpkg-old", ".dpkg-dist", ".cfsaved"};
  return !name.empty() && !name.starts_with('.') && !name.starts_with('#') && is_quotable(name) &&
         name.find('/') == std::string_view::npos &&
         std::ranges::none_of(kEndings, [&](auto ending) { return name.ends_with(ending); });
}

std::vector<fs::path> files_in(const fs::path& folder) {
  const RootAccess root;
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator each{folder, error}; each != fs::directory_iterator{}; each.increment(error)) {
    if (is_proper_name(each->path().filename().native())) files.push_back(each->path());
  }
  std::ranges::sort(files);
  return files;
}

std::optional<std::string> signing_key(const Keyring& keyring, std::string_view name) {
  if (!is_proper_name(name)) return std::nullopt;
  const bool is_pool = name == kPoolKey;
  const bool is_password = is_pool && keyring.pool_key_is_password;
  const std::string master =
      read_key(is_pool ? keyring.pool_key_file : keyring.key_folder / name, is_password);
  if (master.empty()) return std::nullopt;
  return hkdf(is_pool ? master + master : master, "htcondor", "master jwt");
}

/// A token's header and claims. A part that is malformed reads as an empty object.
class DecodedToken {
 public:
  explicit DecodedToken(std::string_view text)
      : header_(decode(cut(text, '.').first)), claims_(decode(cut(text, '.').second)) {}

  [[nodiscard]] const json& claims() const { return claims_; }
  [[nodiscard]] bool is_well_formed() const { return text_in(header_, "alg") == "HS256" && !claims_.empty(); }
  [[nodiscard]] std::string key_name() const {
    return header_.contains("kid") ? text_in(header_, "kid") : std::string{kPoolKey};
  }
  [[nodiscard]] std::string text(const char* claim) const { return text_in(claims_, claim); }
  /// A time that is not a number is read as 0, which is long ago.
  [[nodiscard]] std::optional<double> time(const char* claim) const {
    if (!claims_.contains(claim)) return std::nullopt;
    return claims_[claim].is_number() ? claims_[claim].get<double>() : 0;
  }
  [[nodiscard]] bool has_expired(std::int64_t now) const {
    return time("exp") && *time("exp") <= static_cast<double>(now);
  }

 private:
  static json decode(std::string_view part) {
    if (part.size() > kMaxTokenBytes) return json::object();
    json value = json::parse(from_base64(part).value_or(""), nullptr, false);
    return value.is_object() ? std::move(value) : json::object();
  }
  static std::string text_in(const json& object, const char* name) {
    return object.contains(name) && object[name].is_string() ? object[name].get<std::string>() : "";
  }

  json header_;
  json claims_;
};

bool is_revoked(const DecodedToken& contents, const classad::Expr& revocation, std::int64_t now) {
  using classad::Value;
  classad::Arena arena;
  classad::AdBuilder ad{arena};
  for (const auto& [name, claim] : contents.claims().items()) {
    if (claim.is_string()) ad.set(name, Value::string(claim.get_ref<const std::string&>()));
    if (claim.is_boolean()) ad.set(name, Value::boolean(claim.get<bool>()));
    if (claim.is_number_integer()) ad.set(name, Value::integer(claim.get<std::int64_t>()));
    if (claim.is_number_float()) ad.set(name, Value::real(claim.get<double>()));
  }
  ad.set("kid", Value::string(contents.key_name()));
  // Undefined and error count as revoked, so that a mistake in the expression cannot let a revoked token in.
  return classad::Evaluator{{.now = now}}.evaluate(revocation, ad.build()).number() != 0.0;
}

/// Empty if the token is valid.
std::string why_invalid(const DecodedToken& contents, const Keyring& keyring, std::int64_t now) {
  const std::string subject = contents.text("sub");
  const auto time = static_cast<double>(now);
  if (!contents.is_well_formed()) return "is malformed";
  if (subject.empty() || !is_quotable(subject)) return "has no proper subject";
  if (contents.claims().contains("cap")) return "is a capability, which Parley does not support";
  if (contents.text("iss") != keyring.trust_domain)
    return "is not of the trust domain " + keyring.trust_domain;
  if (contents.has_expired(now)) return "has expired";
  if (contents.time("nbf") > time) return "is not valid yet";
  if (keyring.max_age > 0 && contents.time("iat").value_or(0) < time - static_cast<double>(keyring.max_age)) {
    return "is older than SEC_TOKEN_MAX_AGE";
  }
  if (keyring.revocation && is_revoked(contents, *keyring.revocation, now)) {
    return "is revoked by SEC_TOKEN_REVOCATION_EXPR";
  }
  return {};
}

Token make_token(std::string_view text, std::string signature, const DecodedToken& contents) {
  Token token{std::string{text}, std::move(signature), contents.text("sub")};
  if (contents.claims().contains("scope")) token.scope = contents.text("scope");
  return token;
}

std::optional<Token> find_in_file(const fs::path& file, std::string_view domain, std::string_view keys,
                                  std::int64_t now) {
  const std::string bytes = read_secret(file);
  for (std::string_view line : ascii::items(bytes, "\r\n")) {
    line = ascii::trim(classad::without_byte_order_mark(line));
    const std::string_view text = line.substr(0, line.rfind('.'));
    const DecodedToken contents{text};
    auto signature = from_base64(line.substr(line.rfind('.') + 1));
    // An old server does not say which domain and keys it has.
    if (signature && contents.is_well_formed() && !contents.has_expired(now) &&
        (domain.empty() || contents.text("iss") == domain) &&
        (keys.empty() || list_has(keys, contents.key_name()))) {
      return make_token(text, std::move(*signature), contents);
    }
  }
  return std::nullopt;
}

}  // namespace

std::string Keyring::key_names() const {
  std::string names{signing_key(*this, kPoolKey) ? kPoolKey : ""};
  for (const fs::path& file : files_in(key_folder)) {
    const std::string name = file.filename();
    if (name != kPoolKey && signing_key(*this, name)) add_item(names, name);
  }
  return names;
}

std::vector<fs::path> Keyring::token_files() const {
  std::vector<fs::path> files;
  for (const fs::path& folder : token_folders) std::ranges::move(files_in(folder), std::back_inserter(files));
  return files;
}

bool Keyring::may_hide_keys() const {
  return is_forbidden(pool_key_file) || is_forbidden(key_folder) ||
         std::ranges::any_of(files_in(key_folder), is_forbidden);
}

Token Keyring::sign(std::string_view claims, std::string_view key_name) const {
  const auto key = signing_key(*this, key_name);
  if (!key) throw Error{fmt::format("the signing key '{}' cannot be read", printable_excerpt(key_name))};
  const std::string text =
      to_base64_url(json{{"alg", "HS256"}, {"kid", key_name}}.dump()) + '.' + to_base64_url(claims);
  return make_token(text, hmac_sha256(*key, text), DecodedToken{text});
}

std::optional<Token> Keyring::token_for(std::string_view server_domain, std::string_view server_keys,
                                        std::string_view own_name, std::int64_t now) const {
  for (const fs::path& file : token_files()) {
    if (auto token = find_in_file(file, server_domain, server_keys, now)) return token;
  }
  if (server_domain != trust_domain) return std::nullopt;
  for (const std::string_view key : ascii::items(server_keys)) {
    if (!signing_key(*this, key)) continue;
    const json claims{{"sub", own_name},
                      {"iss", trust_domain},
                      {"iat", now},
                      {"exp", now + kMintedSeconds},
                      {"jti", to_hex(random_bytes(16))}};
    return sign(claims.dump(-1, ' ', false, json::error_handler_t::replace), key);
  }
  return std::nullopt;
}

Token Keyring::accept(std::string_view text, std::int64_t now) const {
  const DecodedToken contents{text};
  std::string fault = why_invalid(contents, *this, now);
  const auto key = signing_key(*this, contents.key_name());
  if (fault.empty() && !key)
    fault = fmt::format("needs the signing key '{}'", printable_excerpt(contents.key_name()));
  if (!fault.empty())
    throw Error{fmt::format("the token of '{}' {}", printable_excerpt(contents.text("sub")), fault)};
  return make_token(text, hmac_sha256(*key, text), contents);
}

}  // namespace parley::cedar
