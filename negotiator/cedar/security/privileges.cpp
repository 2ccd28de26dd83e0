#include "negotiator/cedar/security/privileges.hpp"

#include <fmt/core.h>
#include <grp.h>
#include <pwd.h>
#include <sys/fsuid.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <system_error>

#include "negotiator/cedar/net/error.hpp"
#include "negotiator/cedar/net/text.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

struct Ids {
  uid_t user;
  gid_t group;
};

std::optional<Ids> pool_ids(const config::Configuration& configuration) {
  const char* variable = std::getenv("CONDOR_IDS");
  const std::string text = variable != nullptr ? variable : configuration.text("CONDOR_IDS").value_or("");
  if (text.empty()) {
    const passwd* account = getpwnam("condor");
    return account == nullptr ? std::nullopt : std::optional{Ids{account->pw_uid, account->pw_gid}};
  }
  const auto user = to_number<uid_t>(cut(ascii::trim(text), '.').first);
  const auto group = to_number<gid_t>(cut(ascii::trim(text), '.').second);
  if (user && group) return Ids{*user, *group};
  const std::string message =
      fmt::format("CONDOR_IDS is '{}': it must be UID.GID, such as 64.64", printable_excerpt(text));
  if (variable != nullptr) throw InputError{{}, message};
  throw InputError{configuration.diagnostic("CONDOR_IDS", message)};
}

}  // namespace

void act_as_pool_user(const config::Configuration& configuration) {
  if (getuid() != 0) return;
  const auto ids = pool_ids(configuration);
  if (!ids) return;
  const passwd* account = getpwuid(ids->user);
  // condor_master may have changed the effective user already. The real one stays root, for RootAccess.
  if (seteuid(0) != 0 ||
      (account != nullptr ? initgroups(account->pw_name, ids->group) : setgroups(1, &ids->group)) != 0 ||
      setegid(ids->group) != 0 || seteuid(ids->user) != 0) {
    throw InputError{
        {}, fmt::format("cannot act as user {}: {}", ids->user, std::generic_category().message(errno))};
  }
}

std::string user_name(uid_t user) {
  passwd account{};
  passwd* found = nullptr;
  std::array<char, 16384> buffer{};
  getpwuid_r(user, &account, buffer.data(), buffer.size(), &found);
  if (found == nullptr) throw Error{fmt::format("user {} has no name here", user)};
  return account.pw_name;
}

// Unlike seteuid, setfsuid changes one thread. It does nothing in a process that was never root.
RootAccess::RootAccess() : former_user_{static_cast<unsigned>(setfsuid(0))} {}

RootAccess::~RootAccess() {
  setfsuid(former_user_);
}

}  // namespace parley::cedar
