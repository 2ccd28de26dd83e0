#include "config/knob_table.hpp"

namespace parley::config::table {
namespace {

constexpr Range kPort{0, 65535};

constexpr Knob kNetwork[] = {
    {"COLLECTOR_HOST", list, "$(CONDOR_HOST)", "The pool's collectors, each as host or host:port."},
    {"COLLECTOR_PORT", integer, "9618", "The port of a collector that is given without one.", kPort},
    {"COLLECTOR_ADDRESS_FILE", text, "$(LOG)/.collector_address",
     "Where a collector on port 0 leaves its address."},
    {"COLLECTOR_HOST_FOR_NEGOTIATOR", text, "$(FULL_HOSTNAME)", "The host whose collector is asked first."},
    {"NETWORK_INTERFACE", list, "*",
     "The addresses or interfaces, with wildcards, of which one is advertised."},
    {"BIND_ALL_INTERFACES", boolean, "true", "Whether parleyd listens on the others too."},
    {"ENABLE_IPV4", text, "auto", "With false, IPv4 is not used."},
    {"ENABLE_IPV6", text, "auto", "With false, IPv6 is not used."},
    {"PREFER_IPV4", boolean, "true", "Whether parleyd, started by hand, listens on IPv4 if it has both."},
    {"LOWPORT", integer, "", "The lowest port to listen on and to call from. Those below 1024 are left out.",
     kPort},
    {"HIGHPORT", integer, "", "The highest such port.", kPort},
    {"IN_LOWPORT", integer, "", "LOWPORT for listening.", kPort},
    {"IN_HIGHPORT", integer, "", "HIGHPORT for listening.", kPort},
    {"OUT_LOWPORT", integer, "", "LOWPORT for calling.", kPort},
    {"OUT_HIGHPORT", integer, "", "HIGHPORT for calling.", kPort},
    {"NETWORK_HOSTNAME", text, "", "This host's name, if not the one that the system gives."},
    {"HOST_ALIAS", text, "", "The name in parleyd's address, which SSL checks, if not this host's."},
    {"TCP_FORWARDING_HOST", text, "",
     "A host that forwards parleyd's port, and is advertised in place of this one."},
    {"PRIVATE_NETWORK_INTERFACE", list, "",
     "The address or interface at which the private network calls parleyd."},
    {"PRIVATE_NETWORK_NAME", text, "$(FULL_HOSTNAME)",
     "Daemons in the network of this name are called at their private address, and without CCB."},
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
