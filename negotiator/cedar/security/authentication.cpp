#include "negotiator/cedar/security/authentication.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "negotiator/cedar/net/text.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

constexpr std::size_t kMaxUserBytes = 1024;

/// The first of the methods whose bit is in the mask.
Method first_in(std::string_view methods, std::int64_t mask) {
  for (const std::string_view name : ascii::items(methods)) {
    if ((bit_of(to_method(name)) & mask) != 0) return to_method(name);
  }
  return Method::none;
}

void note(std::string& failures, std::string_view method, std::string_view failure) {
  add_item(failures, fmt::format("{}: {}", name_for_people(method), failure), "; ");
}

/// The methods that both sides allow and that can be tried. The others are noted as failures.
std::int64_t methods_to_try(const Attempt& attempt, std::string& failures) {
  const HandshakeAd& terms = attempt.peer;
  const std::string offered =
      printable_excerpt(terms.text(terms.has("AuthMethodsList") ? "AuthMethodsList" : "AuthMethods"));
  std::int64_t mask = 0;
  for (const std::string_view name : ascii::items(offered)) {
    const Method method = to_method(name);
    if (method == Method::none) note(failures, name, "Parley lacks it");
    if (!list_has(attempt.security.calling.methods, name_of(method))) continue;
    const std::string obstacle = authenticator_of(method).why_not_try(attempt);
    if (obstacle.empty()) {
      mask |= bit_of(method);
    } else {
      note(failures, name, obstacle);
    }
  }
  return mask;
}

/// Applies the map file. The method is over, so a name that cannot be used ends the connection.
Identity identity_from(const Attempt& attempt, Method method, MethodResult result) {
  const std::optional<std::string> mapped =
      result.name.empty() ? std::nullopt : attempt.security.name_map.look_up(method, result.name);
  std::string user = mapped ? attempt.security.with_domain(*mapped) : std::move(result.user);
  if (user.empty() || user.size() > kMaxUserBytes || printable(user) != user)
    attempt.stream.channel().fail(fmt::format("'{}' is no proper name", printable_excerpt(user)));
  if (const std::size_t at = user.rfind('@'); at != std::string::npos)
    user = user.substr(0, at) + ascii::lower(std::string_view{user}.substr(at));
  return {method, std::move(user), std::move(result.token), std::move(result.name), mapped};
}

}  // namespace

const Authenticator& authenticator_of(Method method) {
  switch (method) {
    case Method::anonymous:
      return anonymous_method();
    case Method::claimtobe:
      return claimtobe_method();
    case Method::fs:
      return fs_method();
    case Method::fs_remote:
      return fs_remote_method();
    case Method::kerberos:
      return kerberos_method();
    case Method::munge:
      return munge_method();
    case Method::password:
      return password_method();
    case Method::ssl:
      return ssl_method();
    case Method::token:
      return token_method();
    case Method::none:
      break;
  }
  throw std::logic_error{"no method was chosen"};
}

std::string drop_unusable_methods(std::string& methods, const Security& security, const HandshakeAd& offer) {
  const std::string offered = offer.text("AuthMethods");
  std::string kept;
  std::string reasons;
  for (const std::string_view name : ascii::items(methods)) {
    const Method method = first_in(offered, bit_of(to_method(name)));
    const auto lack =
        method == Method::none ? std::nullopt : authenticator_of(method).lack(security, Side::server);
    lack ? note(reasons, name, lack->message) : add_item(kept, name);
  }
  methods = std::move(kept);
  return reasons;
}

Task<AuthenticationResult> authenticate_to_server(const Attempt& attempt) {
  Channel& channel = attempt.stream.channel();
  AuthenticationResult result;
  for (std::int64_t mask = methods_to_try(attempt, result.failures);;) {
    channel.put_int(mask);
    co_await attempt.stream.exchange();
    const Method method = first_in(attempt.security.calling.methods, channel.get_int() & mask);
    if (method == Method::none) co_return result;
    MethodResult tried = co_await authenticator_of(method).as_client(attempt);
    channel.end_message();
    if (tried.failure.empty()) {
      co_await attempt.stream.exchange();
      if (channel.get_int() != 0) channel.fail("it sends a key in a way that Parley does not support");
      result.identity = identity_from(attempt, method, std::move(tried));
      co_return result;
    }
    note(result.failures, name_of(method), tried.failure);
    mask &= ~bit_of(method);
  }
}

Task<AuthenticationResult> authenticate_client(const Attempt& attempt, std::string_view methods) {
  Channel& channel = attempt.stream.channel();
  AuthenticationResult result;
  for (std::int64_t failed = 0;;) {
    try {
      co_await attempt.stream.exchange();
    } catch (const Error& error) {
      throw Error{
          fmt::format("{}{}{}", error.what(), result.failures.empty() ? "" : ", after ", result.failures)};
    }
    const Method method = first_in(methods, channel.get_int() & ~failed);
    channel.put_int(bit_of(method));
    channel.end_message();
    if (method == Method::none) co_return result;
    MethodResult tried = co_await authenticator_of(method).as_server(attempt);
    channel.end_message();
    if (tried.failure.empty()) {
      result.identity = identity_from(attempt, method, std::move(tried));
      channel.put_int(0);  // No key follows.
      channel.end_message();
      co_return result;
    }
    note(result.failures, name_of(method), tried.failure);
    failed |= bit_of(method);
  }
}

}  // namespace parley::cedar
