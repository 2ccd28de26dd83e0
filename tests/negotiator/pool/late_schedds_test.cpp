#include "negotiator/pool/live/late_schedds.hpp"

#include <gmock/gmock.h>

#include <thread>

#include "negotiator/cedar/net/socket.hpp"

namespace parley::pool {
namespace {

using namespace std::chrono_literals;

cedar::Task<bool> answer_after(std::chrono::seconds time, bool answer) {
  co_await cedar::pause_for(time);
  co_return answer;
}

const LateSchedds::Probe kAnswers = [] { return answer_after(0s, true); };
const LateSchedds::Probe kTimesOut = [] { return answer_after(0s, false); };
const LateSchedds::Probe kHangs = [] { return answer_after(1h, false); };

bool comes_back(const LateSchedds& late, const std::string& address) {
  const auto limit = cedar::Clock::now() + 30s;
  while (late.is_silent(address) && cedar::Clock::now() < limit) std::this_thread::sleep_for(1ms);
  return !late.is_silent(address);
}

TEST(LateSchedds, EachComesBackWhenItsLatestProbeAnswers) {
  LateSchedds late;
  late.add("hung", kHangs, 1h);
  late.add("stopped", kTimesOut, 1h);
  late.add("back", kAnswers, 1h);
  EXPECT_TRUE(comes_back(late, "back"));
  EXPECT_TRUE(late.is_silent("stopped"));
  late.renew("stopped", kAnswers);
  EXPECT_TRUE(comes_back(late, "stopped"));
  EXPECT_TRUE(late.is_silent("hung"));
}

TEST(LateSchedds, OneThatIsLateAgainRestsUnlessItWasServedInBetween) {
  LateSchedds late;
  for (const std::string address : {"again", "served"}) {
    late.add(address, kAnswers, 1h);
    ASSERT_TRUE(comes_back(late, address));
  }
  late.forget_if([](const std::string& address) { return address == "served"; });
  late.add("again", kAnswers, 1h);
  late.add("served", kAnswers, 1h);
  EXPECT_TRUE(comes_back(late, "served"));
  EXPECT_TRUE(late.is_silent("again"));
}

TEST(LateSchedds, TheRestHasAnEnd) {
  LateSchedds late;
  for (int i = 0; i < 25; ++i) late.add("slow", kAnswers, 5ms);
  EXPECT_TRUE(comes_back(late, "slow"));
}

}  // namespace
}  // namespace parley::pool
