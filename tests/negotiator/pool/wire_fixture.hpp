#pragma once

#include <gtest/gtest.h>

#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/pool/live/advertised.hpp"

namespace parley::pool {

/// Makes ads as they come from the wire, of lines with ";" between.
class WireFixture : public testing::Test {
 protected:
  AdReceiver::Received receive(std::string_view lines) {
    for (const std::string_view line : ascii::items(lines, ";")) receiver_.add(ascii::trim(line));
    return receiver_.finish();
  }

  LiveSlot slot(std::string name, std::string_view lines, std::vector<std::string> claim_ids = {}) {
    LiveSlot made{receive(lines).ad, std::move(name), std::move(claim_ids)};
    classad::Evaluator evaluator;
    made.startd = SlotAd{made.wire.ad, evaluator}.text(attr::kStartdIpAddr).value_or("");
    return made;
  }

  LineCache cache_;
  classad::Arena arena_;
  AdReceiver receiver_{cache_, arena_};
};

}  // namespace parley::pool
