#pragma once

#include <memory>
#include <string>
#include <vector>

#include "negotiator/pool/client/collector.hpp"
#include "negotiator/pool/client/loop.hpp"

namespace parley::pool {

/// All that it takes to ask a pool's daemons something on the calling thread. It owns the ads that arrive.
struct Conversation {
  /// Throws InputError.
  Conversation(const config::Configuration& configuration, std::shared_ptr<const cedar::Security> security)
      : collectors{configuration}, client{std::move(security)} {}

  [[nodiscard]] Connection connection() { return {client, lines, arena, warnings}; }
  /// Throws cedar::Error if no collector answers.
  [[nodiscard]] std::vector<classad::Ad> ask_collector(const Query& query);

  Loop loop;
  Collectors collectors;
  cedar::Client client;
  LineCache lines;
  classad::Arena arena;
  std::vector<std::string> warnings;
};

}  // namespace parley::pool
