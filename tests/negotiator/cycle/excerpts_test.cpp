#include <fmt/core.h>
#include <gmock/gmock.h>

#include "negotiator/cycle/placement/cycle_parts.hpp"
#include "tests/negotiator/cycle/plain_matcher.hpp"
#include "tests/negotiator/cycle/test_pool.hpp"

namespace parley::test {
namespace {

constexpr std::string_view kTags[] = {"east#0", "east#1", "east#2", "west#3", "west#4", "east#5"};

/// Six jobs in a row that differ only in their tags, and as many slots.
PoolText tagged_pool(std::string_view of_slots, std::string_view of_jobs = "", std::string_view config = "") {
  PoolText text{.config = std::string{config}};
  int number = 0;
  for (const std::string_view tag : kTags) {
    text.slots += slot(fmt::format("n{}", number), fmt::format(R"(Site = "east"; {})", of_slots));
    text.jobs += jobs(1, 1, "ada", fmt::format(R"(ProcId = {}; Tag = "{}"; {})", number++, tag, of_jobs));
  }
  return text;
}

struct Counts {
  std::size_t autoclusters;
  std::size_t variants;
};

Counts counts_of(const TestPool& pool) {
  const cycle::CycleParts parts{{cycle::PoolView{pool.snapshot}, pool.settings, pool.ledger},
                                match::make_indexed_matcher};
  return {parts.demand.autoclusters().size(), parts.demand.autoclusters().variants()};
}

/// The ProcId of each job that is matched.
std::string matched(const TestPool& pool, match::MatcherFactory matcher) {
  std::string procs;
  for (const std::string& pair : pool.pairs(pool.dry_run(matcher))) procs += pair[2];
  return procs;
}

TEST(Excerpts, JobsInARowShareAnAutoclusterUnlessMatchingCanTellThemApart) {
  const struct {
    std::string_view of_slots;
    std::string_view of_jobs;
    std::string_view config;
    std::size_t autoclusters;
    std::string_view matched;
  } cases[] = {
      {R"(Start = split(Tag, "#")[0] == Site)", "", "", 3, "0125"},
      {R"(Start = countMatches(split(Tag, "#")[0] == At, Caches) > 0; Caches = { [ At = "west" ] })", "", "",
       3, "34"},
      {R"(Start = substr(Tag, 0, 4) == Site && size(TARGET.Tag) > 2)", "", "", 3, "0125"},
      {R"(Start = substr(Tag, 0, 4) == Site && substr(Tag, -1) != "1")", "", "", 5, "025"},
      {"", R"(Requirements = substr(Tag, 0, 4) == TARGET.Site)", "", 3, "0125"},
      // The whole of it is read as well.
      {R"(Start = size(Tag) > Cpus && Tag != Bad; Bad = "east#1")", "", "", 6, "02345"},
      {R"(Start = size(Tag) > Cpus && [ Seen = Tag ].Seen =!= "east#1")", "", "", 6, "012345"},
      {R"(Start = size(Tag) > Cpus; Fussy = Tag != Bad; Bad = "east#1")", "Requirements = TARGET.Fussy", "",
       6, "02345"},
      {"Start = size(Tag) > Cpus", "", R"(NEGOTIATOR_JOB_CONSTRAINT = Tag != "east#1")", 6, "02345"},
      // The two names are two attributes.
      {R"(Start = MY.Tag != TARGET.Tag; Tag = "east#1")", "", "", 6, "02345"},
      // Only evaluation shows that it is read.
      {R"(Start = size(Tag) > Cpus && TARGET[Key] != "east#1"; Key = "Tag")", "", "", 1, "02345"},
  };
  for (const auto& each : cases) {
    SCOPED_TRACE(fmt::format("{} | {} | {}", each.of_slots, each.of_jobs, each.config));
    const TestPool pool{tagged_pool(each.of_slots, each.of_jobs, each.config)};
    EXPECT_EQ(counts_of(pool).autoclusters, each.autoclusters);
    EXPECT_EQ(counts_of(pool).variants, std::size(kTags));
    EXPECT_EQ(matched(pool, match::make_indexed_matcher), each.matched);
    EXPECT_EQ(matched(pool, PlainMatcher::make), each.matched);
  }
}

TEST(Excerpts, JobsThatAComputedNameTellsApartHaveTheirOwnDomains) {
  PoolText text{
      "PARLEY_POLICY_VERSION = 1\nPARLEY_SPREAD_KEYS = Rack\nNEGOTIATOR_CONSIDER_PREEMPTION = false\n"};
  for (const char* name : {"a", "b", "c"}) text.slots += slot(name, "Rack = 1; Start = size(Tag) > 1");
  // This rack stays empty. It holds back the second job, which it would suit, and no other.
  text.slots +=
      claimed_slot("busy", "bo", R"(Rack = 2; Start = size(Tag) > 1 && eval("TARGET.Tag") == "t1")");
  for (int proc = 0; proc < 4; ++proc) {
    text.jobs += jobs(
        1, 1, "ada",
        fmt::format(R"(ProcId = {0}; Tag = "t{0}"; SpreadSet = "s"; SpreadBy = {{ [Key="Rack";Hard=true] }})",
                    proc));
  }
  const TestPool pool{text};
  EXPECT_EQ(counts_of(pool).autoclusters, 1U);
  EXPECT_EQ(matched(pool, match::make_indexed_matcher), "023");
}

TEST(Excerpts, ACostlyOneJoinsNoJobs) {
  PoolText text{.slots = slot("n", R"(Start = size(split(Tag, "x")) > Cpus)")};
  for (int proc = 0; proc < 3; ++proc)
    text.jobs += jobs(1, 1, "ada", fmt::format(R"(ProcId = {0}; Tag = "{0}{1:x>50000}")", proc, ""));
  EXPECT_EQ(counts_of(TestPool{text}).autoclusters, 3U);
}

}  // namespace
}  // namespace parley::test
