#include "negotiator/pool/client/conversation.hpp"

namespace parley::pool {

std::vector<classad::Ad> Conversation::ask_collector(const Query& query) {
  std::vector<classad::Ad> ads;
  const TakeAd take = [&](WireAd wire, const Secrets& /*secrets*/) { ads.push_back(wire.ad); };
  const auto ask = [&](const cedar::Call& collector) {
    ads.clear();
    return run_query(connection(), collector, query, take);
  };
  loop.run(collectors.ask_any(ask, warnings));
  return ads;
}

}  // namespace parley::pool
