#include "negotiator/cedar/security/inheritance.hpp"

#include <fcntl.h>

#include <cstdlib>
#include <cstring>

#include "negotiator/cedar/net/error.hpp"
#include "negotiator/cedar/net/text.hpp"

namespace parley::cedar {
namespace {

std::string take_variable(const char* name) {
  char* value = std::getenv(name);
  if (value == nullptr) return {};
  std::string copy = value;
  unsetenv(name);
  // /proc goes on showing the environment that the process began with.
  explicit_bzero(value, copy.size());
  return copy;
}

int leading_number(std::string_view text) {
  const auto number = to_number<int>(cut(text, '*').first);
  if (!number || *number < 0) throw Error{"CONDOR_INHERIT is not as condor_master writes it"};
  return *number;
}

}  // namespace

Inheritance Inheritance::parse(std::string_view open_part, std::string_view private_part) {
  Inheritance result;
  const auto words = ascii::items(open_part, " ");
  if (words.size() >= 2) {
    result.master_pid = leading_number(words[0]);
    result.master_address = words[1];
  }
  for (std::size_t at = 2; at < words.size() && result.listener < 0; ++at) {
    if (words[at].starts_with("SharedPort:")) {
      const auto [path, rest] = cut(cut(words[at], ':').second, '*');
      result.shared_port_name = path.substr(path.rfind('/') + 1);
      result.listener = leading_number(rest);
    } else if (words[at - 1] == "1") {
      result.listener = leading_number(words[at]);
    }
  }
  for (const std::string_view word : ascii::items(private_part, " ")) {
    const auto [kind, session] = cut(word, ':');
    if (kind == "SessionKey") result.master_session = session;
    if (kind == "FamilySessionKey") result.family_session = session;
  }
  return result;
}

Inheritance take_inheritance() {
  take_variable("CONDOR_PRIVATE_SHARED_PORT_COOKIE");
  Inheritance result =
      Inheritance::parse(take_variable("CONDOR_INHERIT"), take_variable("CONDOR_PRIVATE_INHERIT"));
  if (result.listener >= 0 && fcntl(result.listener, F_SETFD, FD_CLOEXEC) != 0) {
    throw Error{"CONDOR_INHERIT names a socket that is not open"};
  }
  return result;
}

}  // namespace parley::cedar
