// FS and FS_REMOTE: the client makes a folder where the server asks, and the server sees who owns it.
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <exception>

#include "config/release.hpp"
#include "negotiator/cedar/net/blocking_calls.hpp"
#include "negotiator/cedar/net/text.hpp"
#include "negotiator/cedar/security/authenticator.hpp"
#include "negotiator/cedar/security/privileges.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

constinit BlockingCalls local_folder_calls{"the file system"};
constinit BlockingCalls remote_folder_calls{"the shared file system"};

/// Ties the folder's name to one server, so that a server cannot relay another's challenge to its client.
std::string connection_suffix(const Endpoint& server, std::string_view shared_port_name) {
  return fmt::format("{}{}{}", server.text(), shared_port_name.empty() ? "" : "?sock=", shared_port_name);
}

/// Empty if the server does not ask for a suffix. Before 25.14, servers refuse one that has their shared
/// port name.
std::string suffix_for(const Attempt& attempt, std::string_view path) {
  if (!attempt.security.methods.fs.binds_to_connection || !path.ends_with('_')) return {};
  const bool takes_name =
      config::release_in(attempt.peer.text("RemoteVersion")) >= config::Release{25, 14, 0};
  return connection_suffix(attempt.stream.socket().remote(),
                           takes_name ? std::string_view{attempt.server.shared_port_name} : "");
}

bool is_own_suffix(const Attempt& attempt, std::string_view suffix) {
  const Address& own = attempt.server;
  const auto is_ours = [&](const Endpoint& each) {
    return suffix == connection_suffix(each, "") || suffix == connection_suffix(each, own.shared_port_name);
  };
  return is_ours(attempt.stream.socket().local()) ||
         std::ranges::any_of(own.endpoints(own.private_network), is_ours);
}

/// The client's folder. One that is made after its caller has given up is still removed.
class ProofFolder {
 public:
  explicit ProofFolder(std::string path) : path_{std::move(path)} {}
  ProofFolder(const ProofFolder&) = delete;
  ProofFolder& operator=(const ProofFolder&) = delete;
  ~ProofFolder() { remove(); }

  void make() {
    if (mkdir(path_.c_str(), S_IRWXU) != 0) {
      const std::string cause = std::generic_category().message(errno);
      throw Error{fmt::format("cannot make {}: {}", printable_excerpt(path_), cause)};
    }
    exists_ = true;
  }

  void remove() {
    if (exists_.exchange(false)) rmdir(path_.c_str());
  }

 private:
  std::string path_;
  std::atomic<bool> exists_ = false;
};

/// NFS shows another host's change to a folder at once only after a change of our own.
void refresh_folder(const std::string& folder) {
  std::string name = folder + "/FS_REMOTE_XXXXXX";
  const int file = mkostemp(name.data(), O_CLOEXEC);
  if (file < 0) return;
  close(file);
  unlink(name.c_str());
}

/// Throws Error unless the path is a private folder without subfolders, as a new one is.
uid_t owner_of(const std::string& path) {
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0 || status.st_mode != (S_IFDIR | S_IRWXU) || status.st_nlink > 2)
    throw Error{"the caller made no folder that this host can see"};
  return status.st_uid;
}

class FsMethod final : public Authenticator {
 public:
  explicit FsMethod(bool is_remote) : is_remote_{is_remote} {}

  [[nodiscard]] std::optional<Lack> lack(const Security& security, Side side) const override {
    // A shared folder may hang, so it is not looked at here.
    const std::string& folder = security.methods.fs.local_folder;
    if (side == Side::client || is_remote_ || access(folder.c_str(), F_OK) == 0 || errno != ENOENT)
      return std::nullopt;
    return Lack{"FS_LOCAL_DIR", fmt::format("the folder {} does not exist", printable(folder)),
                "make it with mode 1777, or unset FS_LOCAL_DIR"};
  }

  Task<MethodResult> as_client(const Attempt& attempt) const override {
    Channel& channel = attempt.stream.channel();
    co_await attempt.stream.exchange();
    const std::string path = channel.get_string();
    const std::string suffix = suffix_for(attempt, path);
    const auto folder = std::make_shared<ProofFolder>(path + suffix);
    const BlockingCalls::Work make = [folder] { folder->make(); };
    const BlockingCalls::Work remove = [folder] { folder->remove(); };
    MethodResult result{why_improper(attempt, path)};
    if (result.failure.empty()) result.failure = co_await calls().run(make, attempt.deadline);
    channel.put_int(status_of(result.failure));
    if (!suffix.empty()) channel.put_string(suffix);
    std::exception_ptr broken;
    try {
      co_await attempt.stream.exchange();
    } catch (const Error&) {
      broken = std::current_exception();
    }
    if (result.failure.empty()) co_await calls().run(remove, attempt.deadline);
    if (broken) std::rethrow_exception(broken);
    if (channel.get_int() != 0 && result.failure.empty())
      result.failure = is_remote_ ? "it does not see our folder" : "it works only within one host";
    co_return result;
  }

  Task<MethodResult> as_server(const Attempt& attempt) const override {
    Channel& channel = attempt.stream.channel();
    const FsSettings& settings = attempt.security.methods.fs;
    const std::string& parent = is_remote_ ? settings.remote_folder : settings.local_folder;
    // Some clients demand our address at the start of the name, and others add it at the end.
    const std::string path = fmt::format("{}/{}{}_", parent, bound_prefix(attempt.stream.socket().local()),
                                         to_hex(random_bytes(12)));
    channel.put_string(path);
    co_await attempt.stream.exchange();
    MethodResult result{channel.get_int() == 0 ? "" : "the caller could not make its folder"};
    const std::string suffix = channel.at_end() ? "" : channel.get_string();
    if (!suffix.empty() && !is_own_suffix(attempt, suffix))
      result.failure = fmt::format("the caller means another server, {}", printable_excerpt(suffix));
    const auto name = std::make_shared<std::string>();
    const BlockingCalls::Work look = [name, parent, folder = path + suffix, is_remote = is_remote_,
                                      maps_root = settings.root_is_pool_user] {
      if (is_remote) refresh_folder(parent);
      const uid_t owner = owner_of(folder);
      *name = user_name(owner == 0 && maps_root ? geteuid() : owner);
    };
    if (result.failure.empty()) result.failure = co_await calls().run(look, attempt.deadline);
    channel.put_int(status_of(result.failure));
    if (!result.failure.empty()) co_return result;
    co_return MethodResult{.user = *name + '@' + attempt.security.uid_domain, .name = *name};
  }

 private:
  [[nodiscard]] std::string_view prefix() const { return is_remote_ ? "FS_REMOTE_" : "FS_"; }
  [[nodiscard]] BlockingCalls& calls() const { return is_remote_ ? remote_folder_calls : local_folder_calls; }
  [[nodiscard]] std::string bound_prefix(const Endpoint& server) const {
    return fmt::format("{}{}_{}_", prefix(), server.host, server.port);
  }

  /// The server chose the path. A name that takes no suffix, but holds an address, must hold the server's.
  [[nodiscard]] std::string why_improper(const Attempt& attempt, std::string_view path) const {
    const std::string_view name = path.substr(path.rfind('/') + 1);
    if (!path.starts_with('/') || !name.starts_with(prefix()))
      return "the server asks for an improper folder";
    const auto is_address = [](std::string_view part) { return to_ip(part).has_value(); };
    if (attempt.security.methods.fs.binds_to_connection && !name.ends_with('_') &&
        std::ranges::any_of(ascii::items(name, "_"), is_address) &&
        !name.starts_with(bound_prefix(attempt.stream.socket().remote()))) {
      return "the server asks for a folder that is named after another server";
    }
    return {};
  }

  bool is_remote_;
};

}  // namespace

const Authenticator& fs_method() {
  static const FsMethod method{false};
  return method;
}

const Authenticator& fs_remote_method() {
  static const FsMethod method{true};
  return method;
}

}  // namespace parley::cedar
