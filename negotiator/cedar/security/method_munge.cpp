// MUNGE: the client's munged says who runs it, and the server's munged believes that. The server proves
// nothing.
#include <fmt/core.h>
#include <munge.h>
#include <unistd.h>

#include <cstdlib>

#include "negotiator/cedar/net/blocking_calls.hpp"
#include "negotiator/cedar/security/authenticator.hpp"
#include "negotiator/cedar/security/privileges.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

/// HTCondor makes a key of so many bytes, which it never uses with AES.
constexpr int kMungePayloadBytes = 24;

constinit BlockingCalls munged_calls{"munged"};

/// Why munged was not found where the library looks for it, if it was not.
std::optional<Lack> missing_munged() {
  const std::unique_ptr<munge_ctx, void (*)(munge_ctx_t)> context{munge_ctx_create(), munge_ctx_destroy};
  const char* socket = nullptr;
  if (!context || munge_ctx_get(context.get(), MUNGE_OPT_SOCKET, &socket) != EMUNGE_SUCCESS)
    throw Error{"MUNGE failed"};
  if (access(socket, F_OK) == 0 || errno != ENOENT) return std::nullopt;
  return Lack{.message = fmt::format("munged does not listen at {}", socket),
              .fix = "start munged, with the key that the pool's other hosts have"};
}

std::string make_credential() {
  const std::string payload = random_bytes(kMungePayloadBytes);
  char* made = nullptr;
  const munge_err_t status = munge_encode(&made, nullptr, payload.data(), kMungePayloadBytes);
  const std::unique_ptr<char, void (*)(void*)> credential{made, std::free};
  if (status != EMUNGE_SUCCESS) throw Error{fmt::format("munged fails: {}", munge_strerror(status))};
  return credential.get();
}

uid_t maker_of(const std::string& credential) {
  uid_t user = 0;
  const munge_err_t status = munge_decode(credential.c_str(), nullptr, nullptr, nullptr, &user, nullptr);
  if (status != EMUNGE_SUCCESS)
    throw Error{fmt::format("munged refuses the credential: {}", munge_strerror(status))};
  return user;
}

class MungeMethod final : public Authenticator {
 public:
  [[nodiscard]] std::optional<Lack> lack(const Security& /*security*/, Side /*side*/) const override {
    return missing_munged();
  }

  Task<MethodResult> as_client(const Attempt& attempt) const override {
    Channel& channel = attempt.stream.channel();
    const auto credential = std::make_shared<std::string>();
    const BlockingCalls::Work encode = [credential] { *credential = make_credential(); };
    MethodResult result;
    result.failure = co_await munged_calls.run(encode, attempt.deadline);
    channel.put_int(status_of(result.failure));
    channel.put_string(result.failure.empty() ? *credential : result.failure);
    if (!result.failure.empty()) co_return result;
    co_await attempt.stream.exchange();
    if (channel.get_int() != 0) result.failure = "its munged refuses our credential";
    co_return result;
  }

  Task<MethodResult> as_server(const Attempt& attempt) const override {
    Channel& channel = attempt.stream.channel();
    co_await attempt.stream.exchange();
    if (channel.get_int() != 0)
      co_return MethodResult{"the caller has no credential: " + printable_excerpt(channel.get_string())};
    const auto name = std::make_shared<std::string>();
    const BlockingCalls::Work decode = [name, credential = channel.get_string()] {
      *name = user_name(maker_of(credential));
    };
    const std::string failure = co_await munged_calls.run(decode, attempt.deadline);
    channel.put_int(status_of(failure));
    if (!failure.empty()) co_return MethodResult{failure};
    co_return MethodResult{.user = *name + '@' + attempt.security.uid_domain, .name = *name};
  }
};

}  // namespace

const Authenticator& munge_method() {
  static const MungeMethod method;
  return method;
}

}  // namespace parley::cedar
