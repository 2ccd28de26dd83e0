#include "negotiator/pool/client/collector_addresses.hpp"

#include <fmt/core.h>

#include "negotiator/cedar/net/error.hpp"

namespace parley::pool {

std::vector<cedar::Address> collector_addresses(const config::Configuration& configuration) {
  constexpr std::string_view kKnob = "COLLECTOR_HOST";
  const auto default_port = static_cast<std::uint16_t>(configuration.integer("COLLECTOR_PORT"));
  std::vector<cedar::Address> addresses;
  try {
    for (const std::string& host : configuration.list(kKnob)) {
      cedar::Address& address = addresses.emplace_back(cedar::Address::parse(host, default_port));
      if (address.port == 0) address.address_file = configuration.text("COLLECTOR_ADDRESS_FILE").value_or("");
    }
  } catch (const cedar::Error& error) {
    throw InputError{configuration.diagnostic(kKnob, fmt::format("COLLECTOR_HOST: {}", error.what()))};
  }
  if (addresses.empty())
    throw InputError{
        configuration.diagnostic(kKnob, "COLLECTOR_HOST is not set, so there is no pool to ask")};
  return addresses;
}

}  // namespace parley::pool
