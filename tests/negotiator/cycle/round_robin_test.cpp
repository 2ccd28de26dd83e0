#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/negotiator/cycle/plain_matcher.hpp"
#include "tests/negotiator/cycle/test_pool.hpp"

namespace parley::test {
namespace {

/// Ends a cycle that asks for more searches than a small pool can need.
class ImpatientMatcher final : public match::Matcher {
 public:
  explicit ImpatientMatcher(const match::MatcherInputs& inputs) : plain_{inputs} {}

  static std::unique_ptr<match::Matcher> make(const match::MatcherInputs& inputs) {
    return std::make_unique<ImpatientMatcher>(inputs);
  }

  match::SearchResult find(const match::SlotQuery& request, match::CandidateFilter& filter) override {
    if (++searches_ > 10'000) throw std::runtime_error{"too many searches"};
    return plain_.find(request, filter);
  }
  void slot_changed(match::SlotId /*slot*/) override {}
  [[nodiscard]] std::size_t classes() const override { return 0; }

 private:
  PlainMatcher plain_;
  int searches_ = 0;
};

std::string small_slots(int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += slot(fmt::format("n{}", i));
  return text;
}

std::string groups(std::string_view quotas) {
  return fmt::format("GROUP_NAMES = a b\nGROUP_QUOTA_ROUND_ROBIN_RATE = 1\n{}\n", quotas);
}

std::string jobs_of(std::string_view group, int cluster, int count, std::string_view more = "") {
  return jobs(cluster, count, "ada", fmt::format(R"(AccountingGroup = "{}.ada"; {})", group, more));
}

/// The cluster of each match, in order.
std::string clusters(const PoolText& text, match::MatcherFactory matcher) {
  const TestPool pool{text};
  std::string order;
  for (const std::string& pair : pool.pairs(pool.dry_run(matcher))) order += pair.front();
  return order;
}

// Group a takes the huge slot and is then over its limit, with jobs left, for most of the passes.
TEST(RoundRobin, TakesNoLongerForAHugeSlot) {
  for (const std::string_view cores : {"1e6", "1e9"}) {
    const PoolText text{groups("GROUP_QUOTA_DYNAMIC_a = 0.5\nGROUP_QUOTA_DYNAMIC_b = 0.5"),
                        slot("huge", fmt::format("Cpus = {}", cores)) + small_slots(8),
                        jobs_of("a", 1, 1, R"(Requirements = TARGET.Name == "huge")") + jobs_of("a", 2, 4) +
                            jobs_of("b", 3, 4, "Requirements = TARGET.Cpus == 1")};
    EXPECT_EQ(clusters(text, ImpatientMatcher::make), "13333") << cores;
  }
}

// Thousands of passes go by between two matches, and still the groups alternate as their limits rise.
TEST(RoundRobin, KeepsItsRateUnderAQuotaFarBeyondThePool) {
  const PoolText text{
      groups("GROUP_NAMES = a b c\nGROUP_QUOTA_a = 7\nGROUP_QUOTA_b = 5\nGROUP_QUOTA_c = 50000"),
      small_slots(10), jobs_of("a", 1, 7) + jobs_of("b", 2, 5)};
  EXPECT_EQ(clusters(text, match::make_indexed_matcher), "1212112121");
}

}  // namespace
}  // namespace parley::test
