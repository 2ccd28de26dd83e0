// KERBEROS: the client shows a ticket, and the server shows that it could read it.
#include <fmt/core.h>

#include "negotiator/cedar/net/blocking_calls.hpp"
#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/security/authenticator.hpp"
#include "negotiator/cedar/security/kerberos.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

constexpr std::int64_t kKerberosAbort = -1;
constexpr std::int64_t kKerberosDeny = 0;
constexpr std::int64_t kKerberosGrant = 1;
constexpr std::int64_t kKerberosMutual = 3;
constexpr std::int64_t kKerberosProceed = 4;

// A server needs no KDC, so it goes on working while one hangs.
constinit BlockingCalls kdc_calls{"the KDC or DNS"};
constinit BlockingCalls keytab_calls{"Kerberos"};

MethodResult user_of_principal(const KerberosSettings& settings, const std::string& principal) {
  const std::size_t at = principal.rfind('@');
  std::string user{cut(std::string_view{principal}.substr(0, at), '/').first};
  if (user == settings.service || (settings.user && principal == settings.principal))
    user = settings.user.value_or("condor");
  std::string domain = principal.substr(at + 1);
  if (settings.domains) {
    const auto found = settings.domains->find(domain);
    if (found == settings.domains->end())
      return {fmt::format("KERBEROS_MAP_FILE lacks the realm of {}", printable_excerpt(principal))};
    domain = found->second;
  }
  return {.user = user + '@' + domain, .name = principal};
}

/// It is made on the thread that first needs it, since that reads files.
using SharedKerberos = std::shared_ptr<std::optional<Kerberos>>;

class KerberosMethod final : public Authenticator {
 public:
  [[nodiscard]] std::optional<Lack> lack(const Security& security, Side side) const override {
    if (side == Side::client && security.role == Role::tool) return std::nullopt;
    try {
      const auto [name, error] = Kerberos{security.methods.kerberos}.keytab_state();
      if (!error) return std::nullopt;
      return Lack{"KERBEROS_SERVER_KEYTAB",
                  fmt::format("the keytab {} cannot be read: {}", printable(name), error.message()),
                  "set KERBEROS_SERVER_KEYTAB to a keytab with this host's principal",
                  error != std::errc::permission_denied};
    } catch (const Error& error) {
      return Lack{.message = error.what(), .fix = "correct KERBEROS_SERVER_KEYTAB or krb5.conf"};
    }
  }

  Task<MethodResult> as_client(const Attempt& attempt) const override {
    Channel& channel = attempt.stream.channel();
    const KerberosSettings& settings = attempt.security.methods.kerberos;
    const auto kerberos = std::make_shared<SharedKerberos::element_type>();
    const BlockingCalls::Work ask = [kerberos, settings, role = attempt.security.role,
                                     server = attempt.stream.socket().remote().host] {
      kerberos->emplace(settings).make_request(role, server);
    };
    MethodResult result;
    result.failure = co_await kdc_calls.run(ask, attempt.deadline);
    if (result.failure.empty()) result = user_of_principal(settings, (*kerberos)->peer());
    channel.put_int(result.failure.empty() ? kKerberosProceed : kKerberosAbort);
    if (!result.failure.empty()) co_return result;
    channel.end_message();
    channel.put_int(kKerberosProceed);
    channel.put_blob((*kerberos)->message());
    co_await attempt.stream.exchange();
    if (channel.get_int() != kKerberosMutual)
      co_return MethodResult{"it refuses our ticket for " + printable_excerpt(result.name)};

    co_await attempt.stream.exchange();
    // The protocol has no way to refuse the reply and go on.
    try {
      channel.get_int();
      (*kerberos)->check_reply(channel.get_blob());
    } catch (const Error& error) {
      channel.fail(fmt::format("it is not {}: {}", printable_excerpt(result.name), error.what()));
    }
    channel.put_int(kKerberosGrant);
    co_await attempt.stream.exchange();
    if (channel.get_int() != kKerberosGrant) result.failure = "it does not accept our realm";
    co_return result;
  }

  Task<MethodResult> as_server(const Attempt& attempt) const override {
    Channel& channel = attempt.stream.channel();
    const KerberosSettings& settings = attempt.security.methods.kerberos;
    co_await attempt.stream.exchange();
    if (channel.get_int() != kKerberosProceed) co_return MethodResult{"the caller has no ticket"};
    co_await attempt.stream.exchange();
    if (channel.get_int() != kKerberosProceed) co_return MethodResult{"the caller cannot use its ticket"};
    const auto kerberos = std::make_shared<SharedKerberos::element_type>();
    const BlockingCalls::Work answer = [kerberos, settings, request = channel.get_blob(),
                                        client = attempt.stream.socket().remote().host] {
      kerberos->emplace(settings).answer(request, client);
    };
    const std::string failure = co_await keytab_calls.run(answer, attempt.deadline);
    channel.put_int(failure.empty() ? kKerberosMutual : kKerberosDeny);
    if (!failure.empty()) co_return MethodResult{failure};
    channel.end_message();
    channel.put_int(kKerberosProceed);
    channel.put_blob((*kerberos)->message());
    co_await attempt.stream.exchange();
    if (channel.get_int() != kKerberosGrant) co_return MethodResult{"the caller refuses our reply"};
    MethodResult result = user_of_principal(settings, (*kerberos)->peer());
    channel.put_int(result.failure.empty() ? kKerberosGrant : kKerberosDeny);
    co_return result;
  }
};

}  // namespace

const Authenticator& kerberos_method() {
  static const KerberosMethod method;
  return method;
}

}  // namespace parley::cedar
