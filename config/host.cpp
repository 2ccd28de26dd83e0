#include "config/host.hpp"

#include <arpa/inet.h>
#include <fnmatch.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <pwd.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <thread>

#include "classad/ascii.hpp"
#include "config/limits.hpp"

namespace parley::config {
namespace {

template <typename Key>
std::string account_field(int (*look_up)(Key, passwd*, char*, std::size_t, passwd**), Key key,
                          char* passwd::* field) {
  passwd entry{};
  passwd* found = nullptr;
  std::array<char, 16384> buffer{};
  look_up(key, &entry, buffer.data(), buffer.size(), &found);
  return found == nullptr ? "" : entry.*field;
}

utsname system_names() {
  utsname names{};
  uname(&names);
  return names;
}

std::string canonical_name(const std::string& host) {
  addrinfo hints{};
  hints.ai_flags = AI_CANONNAME;
  addrinfo* found = nullptr;
  if (getaddrinfo(host.c_str(), nullptr, &hints, &found) != 0) return host;
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner{found, freeaddrinfo};
  const std::string name = found->ai_canonname == nullptr ? "" : found->ai_canonname;
  return name.find('.') == std::string::npos ? host : name;
}

std::string given_hostname(const Settings& settings) {
  const std::string chosen = settings("NETWORK_HOSTNAME");
  return chosen.empty() ? system_names().nodename : chosen;
}

std::string full_hostname(const Settings& settings) {
  std::string name = given_hostname(settings);
  if (name.find('.') == std::string::npos && settings("NETWORK_HOSTNAME").empty() &&
      !ascii::iequals(settings("NO_DNS"), "true")) {
    static const std::string canonical = canonical_name(name);
    name = canonical;
  }
  const std::string domain = settings("DEFAULT_DOMAIN_NAME");
  if (name.find('.') != std::string::npos || domain.empty()) return name;
  return name + (domain.starts_with('.') ? "" : ".") + domain;
}

/// Public addresses are preferred to private ones, those to link-local ones, and those to loopback.
int reach(const ifaddrs& interface, const std::string& address) {
  const auto is_like = [&](const char* pattern) { return fnmatch(pattern, address.c_str(), 0) == 0; };
  constexpr std::array kPrivate{"10.*", "192.168.*", "172.1[6-9].*", "172.2?.*", "172.3[01].*", "f[cd]??:*"};
  if ((interface.ifa_flags & IFF_LOOPBACK) != 0) return 1;
  if (is_like("169.254.*") || is_like("fe80:*")) return 2;
  return std::ranges::any_of(kPrivate, is_like) ? 3 : 4;
}

std::string numeric_address(const sockaddr& address) {
  const void* bytes = &reinterpret_cast<const sockaddr_in&>(address).sin_addr;
  if (address.sa_family == AF_INET6) bytes = &reinterpret_cast<const sockaddr_in6&>(address).sin6_addr;
  std::array<char, INET6_ADDRSTRLEN> text{};
  inet_ntop(address.sa_family, bytes, text.data(), text.size());
  return text.data();
}

std::string best_address(int family, const Settings& settings) {
  std::string wanted = settings("NETWORK_INTERFACE");
  in6_addr ignored{};
  if (inet_pton(family, wanted.c_str(), &ignored) == 1) return wanted;
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner{first, freeifaddrs};
  std::string best;
  int best_reach = 0;
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != family || (each->ifa_flags & IFF_UP) == 0)
      continue;
    const std::string address = numeric_address(*each->ifa_addr);
    const auto selects = [&](std::string_view item) {
      const std::string pattern{item};
      return fnmatch(pattern.c_str(), address.c_str(), 0) == 0 ||
             fnmatch(pattern.c_str(), each->ifa_name, 0) == 0;
    };
    if (reach(*each, address) > best_reach &&
        (wanted.empty() || std::ranges::any_of(ascii::items(wanted), selects))) {
      best = address;
      best_reach = reach(*each, address);
    }
  }
  return best;
}

}  // namespace

std::string_view detected(std::string_view name) {
  // Looking up an account may ask a directory service, so it is done only on demand.
  if (ascii::iequals(name, "TILDE")) {
    static const std::string home = account_field<const char*>(getpwnam_r, "condor", &passwd::pw_dir);
    return home;
  }
  if (ascii::iequals(name, "USERNAME")) {
    static const std::string user = account_field(getpwuid_r, getuid(), &passwd::pw_name);
    return user;
  }
  static const std::string cpus = std::to_string(std::thread::hardware_concurrency());
  static const std::string machine = system_names().machine;
  static const std::map<std::string_view, std::string, ascii::ILess> facts{
      {"DETECTED_CPUS", cpus},
      {"DETECTED_CORES", cpus},
      {"DETECTED_MEMORY", std::to_string(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / kMebibyte)},
      {"ARCH", machine == "x86_64" ? "X86_64" : machine},
      {"UNAME_ARCH", machine},
      {"PID", std::to_string(getpid())},
      {"PPID", std::to_string(getppid())},
      {"REAL_UID", std::to_string(getuid())},
      {"REAL_GID", std::to_string(getgid())},
      {"CondorIsAdmin", getuid() == 0 ? "true" : "false"},
  };
  const auto found = facts.find(name);
  return found == facts.end() ? std::string_view{} : found->second;
}

std::optional<std::string> network_identity(std::string_view name, const Settings& settings) {
  if (ascii::iequals(name, "FULL_HOSTNAME")) return full_hostname(settings);
  if (ascii::iequals(name, "HOSTNAME")) {
    const std::string host = given_hostname(settings);
    return host.substr(0, host.find('.'));
  }
  if (ascii::iequals(name, "IPV4_ADDRESS")) return best_address(AF_INET, settings);
  if (ascii::iequals(name, "IPV6_ADDRESS")) return best_address(AF_INET6, settings);
  if (ascii::iequals(name, "IP_ADDRESS")) {
    const std::string address = best_address(AF_INET, settings);
    return address.empty() ? best_address(AF_INET6, settings) : address;
  }
  return std::nullopt;
}

}  // namespace parley::config
