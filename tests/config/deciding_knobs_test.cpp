#include "config/deciding_knobs.hpp"

#include <gmock/gmock.h>

namespace parley::config {
namespace {

TEST(DecidingKnobs, AreOnlyThoseThatDecide) {
  const auto configuration = Configuration::parse(
      "SHARE = 4\nNEGOTIATOR.GROUP_QUOTA_a.b = $(SHARE)\nPREEMPTION_RANK =\nMY_KEY = secret\n"
      "NEGOTIATOR_INTERVAL = 5\nNEGOTIATOR_MATCH_EXPRS = Site, LOCAL_CONFIG_FILE\nSite = 1\n"
      "LOCAL_CONFIG_FILE = x\nLOOP_LIMIT = $(A)\nA = $(LOOP_LIMIT)");
  EXPECT_EQ(deciding_knobs(configuration), (KnobValues{{"GROUP_QUOTA_a.b", "4"},
                                                       {"PREEMPTION_RANK", ""},
                                                       {"NEGOTIATOR_MATCH_EXPRS", "Site, LOCAL_CONFIG_FILE"},
                                                       {"Site", "1"}}));
}

TEST(DecidingKnobs, DifferByMeaningAndNotBySpelling) {
  const auto one = Configuration::parse(
      "GROUP_NAMES = a,b\nGROUP_QUOTA_a = 1e1\nGROUP_AUTOREGROUP = FALSE\nPREEMPTION_REQUIREMENTS = A>1\n"
      "HFS_MAX_ALLOCATION_ROUNDS = 5\nPREEMPTION_RANK =\nGROUP_QUOTA_b = 1");
  const auto other = Configuration::parse(
      "GROUP_NAMES = a b\nGROUP_QUOTA_A = 2 * 5\nPREEMPTION_REQUIREMENTS = A > 1\n"
      "GROUP_QUOTA_MAX_ALLOCATION_ROUNDS = 5\nGROUP_QUOTA_b = 2");
  EXPECT_THAT(deciding_differences(one, other), testing::ElementsAre("GROUP_QUOTA_b", "PREEMPTION_RANK"));
}

TEST(DecidingKnobs, AreTakenOverAndTheRestIsKept) {
  const auto own = Configuration::parse(
      "COLLECTOR_HOST = here\nSHARE = 4\nGROUP_QUOTA_a = $(SHARE)\nNEGOTIATOR.GROUP_QUOTA_b = 1\n"
      "GROUP_QUOTA_c = $(GROUP_QUOTA_b)\nOWN_LIMIT = 1\nPARLEY_FAIR_SHARE = htcondor");
  const auto other = Configuration::parse("GROUP_QUOTA_a = 4\nGROUP_QUOTA_b = 2\nGROUP_QUOTA_c = 1");
  const Configuration taken = deciding_as(own, other, "there");
  EXPECT_EQ(deciding_knobs(taken), deciding_knobs(other));
  EXPECT_EQ(taken.text("COLLECTOR_HOST"), "here");
  EXPECT_EQ(taken.place_of("GROUP_QUOTA_b").value_or(Place{}).file, "there");
  EXPECT_EQ(taken.with("SHARE = 6").text("GROUP_QUOTA_a"), "6");
}

TEST(DecidingKnobs, AreSavedAsTextAndNeverAsStatements) {
  KnobValues values{{"CLASSAD_USER_MAPDATA_a", "* ada x\n@end\nerror : escaped"},
                    {"NEGOTIATOR_JOB_CONSTRAINT", "Cmd == \"$(HOUR) $$(Arch) $ENV(HOME)\""},
                    {"PREEMPTION_RANK", ""}};
  EXPECT_EQ(deciding_knobs(Configuration::parse(file_text(values))), values);
  EXPECT_EQ(deciding_knobs(Configuration{}.with_values(values, "")), values);
  values["A_LIMIT"] = "1 \\";
  EXPECT_EQ(Configuration::parse(file_text(values)).names().size(), values.size());
}

}  // namespace
}  // namespace parley::config
