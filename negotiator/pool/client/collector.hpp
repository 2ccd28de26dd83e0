#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "negotiator/cedar/client.hpp"
#include "negotiator/pool/client/wire_ads.hpp"

namespace parley::pool {

/// Above what a million slots of a large grid take.
inline constexpr std::size_t kMaxReplyBytes = std::size_t{32} << 30;
/// A reply may take this many timeouts in all, however steadily it trickles.
inline constexpr int kTimeoutsPerReply = 10;

/// What a conversation with the pool's daemons needs.
struct Connection {
  cedar::Client& client;
  LineCache& lines;
  classad::Arena& arena;  ///< For the ads that arrive.
  std::vector<std::string>& warnings;
};

struct Query {
  int command = 0;
  std::string_view target_type{};
  std::vector<std::string> lines{};  ///< Requirements, Projection and the like.
};

using TakeAd = std::function<void(WireAd ad, Secrets secrets)>;

/// The daemons at COLLECTOR_HOST.
class Collectors {
 public:
  /// Throws InputError.
  explicit Collectors(const config::Configuration& configuration);

  /// Runs `ask` on one collector after another until it throws no cedar::Error, and throws one with each
  /// failure if none does. It starts with the collector on COLLECTOR_HOST_FOR_NEGOTIATOR, or for a while
  /// after a failure with the one that answered.
  cedar::Task<> ask_any(std::function<cedar::Task<>(cedar::Call)> ask, std::vector<std::string>& warnings);

 private:
  [[nodiscard]] cedar::Task<std::size_t> find_favourite() const;

  std::vector<cedar::Address> addresses_;
  std::string favourite_host_;
  std::vector<std::string> own_ips_;  ///< Empty unless the favourite is this host.
  std::size_t preferred_ = 0;
  std::chrono::steady_clock::time_point next_choice_;
  std::chrono::seconds timeout_;
};

/// Sends a query to the daemon of `call`, and hands over each ad as it arrives. One that cannot be read in
/// full costs a warning, and is left out unless it is a slot's, whose holder must still be charged.
cedar::Task<> run_query(Connection connection, cedar::Call call, Query query, TakeAd take);

// The two halves of run_query().
cedar::Task<cedar::Stream> send_query(cedar::Client& client, cedar::Call call, Query query);
cedar::Task<> read_answer(Connection connection, cedar::Stream stream, Query query, TakeAd take);

}  // namespace parley::pool
