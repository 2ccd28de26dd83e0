// Cases whose answers are written down. The oracle shares the rule of preemption with the index, so only
// these can see a mistake in it.

#include <gtest/gtest.h>

#include "negotiator/match/match_evaluator.hpp"
#include "tests/negotiator/match/match_pool.hpp"

namespace parley::test {
namespace {

class NoConditions final : public match::CandidateFilter {
 public:
  [[nodiscard]] bool affords(match::MatchKind /*kind*/, double /*cost*/) const override { return true; }
  bool admits(const match::Candidate& /*candidate*/) override { return true; }
};

std::optional<match::MatchKind> kind_of(const std::optional<match::Candidate>& candidate) {
  return candidate ? std::optional{candidate->score.kind} : std::nullopt;
}

TEST(Preemption, FollowsOneRuleForStaticAndDynamicSlots) {
  struct Case {
    const char* why;
    const char* rank;       ///< The running job has rank 1.
    const char* submitter;  ///< The running job is submitter 0's.
    const char* requirements;
    std::optional<match::MatchKind> want;
  };
  const Case cases[] = {
      {"a higher rank needs no permission", "2", "1", "false", match::MatchKind::rank},
      {"a higher rank preempts the submitter's own job", "2", "0", "true", match::MatchKind::rank},
      {"an equal rank preempts by priority", "1", "1", "true", match::MatchKind::priority},
      {"priority needs PREEMPTION_REQUIREMENTS", "1", "1", "false", std::nullopt},
      {"a nonzero number is no permission", "1", "1", "1", std::nullopt},
      {"priority spares the submitter's own job", "1", "0", "true", std::nullopt},
      {"a lower rank never preempts", "0", "1", "true", std::nullopt},
  };
  for (const Case& each : cases) {
    const AdText claimed{{"Requirements", "true"},
                         {"Rank", each.rank},
                         {"CurrentRank", "1"},
                         {"Occupant", "0"},
                         {"Cpus", "1"}};
    const AdText parent{
        {"Requirements", "true"}, {"Rank", each.rank}, {"PartitionableSlot", "true"}, {"Cpus", "0"}};
    AdText child = claimed;
    child["DynamicSlot"] = "true";
    for (const std::vector<AdText>& slots : {std::vector{claimed}, std::vector{parent, child}}) {
      SCOPED_TRACE(std::string{each.why} + (slots.size() == 1 ? ", static" : ", dynamic"));
      const MatchPool pool{
          {.slots = slots,
           .jobs = {{{"Requirements", "true"}, {"RequestCpus", "1"}, {"Submitter", each.submitter}}},
           .knobs = {{"PREEMPTION_REQUIREMENTS", each.requirements}}}};
      const MatchPool::Job& job = pool.jobs().front();
      classad::Evaluator evaluator;
      match::MatchEvaluator plain{pool.rules(), evaluator};
      EXPECT_EQ(kind_of(plain.evaluate(pool.slots().front(), {}, job.ad, job.submitter)), each.want);
      NoConditions filter;
      EXPECT_EQ(kind_of(PoolIndex{pool}.find(job, false, filter).best), each.want);
    }
  }
}

// The example of docs/developers/matching-index.md.
TEST(Index, SharesOneClassAmongJobsWithEqualTerms) {
  const auto slot = [](const char* memory, const char* mips, const char* site) {
    return AdText{{"Memory", memory},
                  {"Mips", mips},
                  {"Site", site},
                  {"Healthy", "true"},
                  {"Requirements", "START"},
                  {"START", R"(Healthy && split(TARGET.GlobalJobId, "#")[0] != Site)"}};
  };
  const auto job = [](const char* id) {
    return AdText{{"GlobalJobId", id},
                  {"RequestMemory", "2048"},
                  {"Requirements", "TARGET.Memory >= RequestMemory"},
                  {"Rank", "TARGET.Mips"}};
  };
  MatchPool pool{{.slots = {slot("4096", "100", R"("east")"), slot("8192", "300", R"("west")")},
                  .jobs = {job(R"("north#17.0")"), job(R"("north#18.0")"), job(R"("west#3.0")")}}};
  PoolIndex index{pool};
  NoConditions filter;

  const auto first = index.find(pool.jobs()[0], false, filter).best;
  ASSERT_TRUE(first);
  EXPECT_EQ(first->slot.value(), 1U);
  EXPECT_EQ(first->score.job, 300);
  pool.take(*first, 0);
  index.matcher().slot_changed(first->slot);

  const auto second = index.find(pool.jobs()[1], false, filter).best;
  ASSERT_TRUE(second);
  EXPECT_EQ(second->slot.value(), 0U);
  EXPECT_EQ(index.matcher().classes(), 1U);
  pool.take(*second, 0);
  index.matcher().slot_changed(second->slot);

  EXPECT_FALSE(index.find(pool.jobs()[2], false, filter).best);
  EXPECT_EQ(index.matcher().classes(), 2U);
}

}  // namespace
}  // namespace parley::test
