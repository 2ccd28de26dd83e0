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

  LiveSlot slot(const std::string& name, std::string_view lines, std::vector<std::string> claim_ids = {}) {
    classad::Evaluator evaluator;
    LiveSlot made = live_slot(receive(std::string{lines} + "; Name = \"" + name + '"').ad, evaluator);
    made.claim_ids = std::move(claim_ids);
    return made;
  }

  LineCache cache_;
  classad::Arena arena_;
  AdReceiver receiver_{cache_, arena_};
};

}  // namespace parley::pool
