#include "negotiator/daemon/service/rate_limit.hpp"

#include <gtest/gtest.h>

namespace parley::daemon {
namespace {

using namespace std::chrono_literals;

TEST(RateLimit, AllowsABurstAndThenASteadyRateForEachAsker) {
  RateLimit limit;
  const RateLimit::Time start{};
  const auto admitted = [&](const std::string& asker, std::chrono::seconds after) {
    int count = 0;
    while (count < 100 && limit.admits(asker, 6, start + after)) ++count;
    return count;
  };
  EXPECT_EQ(admitted("ada", 0s), 6);
  EXPECT_EQ(admitted("bo", 0s), 6);
  EXPECT_EQ(admitted("ada", 9s), 0);
  EXPECT_EQ(admitted("ada", 20s), 2);
  EXPECT_EQ(admitted("ada", 1000s), 6);
  EXPECT_FALSE(limit.admits("cy", 0, start));
}

}  // namespace
}  // namespace parley::daemon
