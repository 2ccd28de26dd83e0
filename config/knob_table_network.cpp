#include "config/knob_table.hpp"

namespace parley::config::table {
namespace {

constexpr Knob kNetwork[] = {
    {"NETWORK_INTERFACE", list, "*",
     "The addresses or interfaces, with wildcards, of which one is advertised."},
    {"BIND_ALL_INTERFACES", boolean, "true", "Whether parleyd listens on the others too."},
    {"PRIVATE_NETWORK_NAME", text, "$(FULL_HOSTNAME)",
     "Daemons in the network of this name are called at their private address."},
    {"USE_SHARED_PORT", boolean, "true",
     "Whether parleyd, started by hand, listens behind a shared port that is running."},
    {"SHARED_PORT_DAEMON_AD_FILE", text, "$(LOCK)/shared_port_ad",
     "Where the shared port leaves its address."},
    {"DAEMON_SOCKET_DIR", text, "auto",
     "Where the shared port looks for daemons; auto means $(LOCK)/daemon_sock."},
};

constexpr KnobSection kNetworkSections[] = {
    {"The network", kNetwork},
};

}  // namespace

std::span<const KnobSection> network_sections() {
  return kNetworkSections;
}

}  // namespace parley::config::table
