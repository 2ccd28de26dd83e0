#include "negotiator/pool/query/live_configuration.hpp"

#include <gmock/gmock.h>

#include <fmt/core.h>

#include "config/knob_effects.hpp"
#include "config/knobs.hpp"
#include "negotiator/cycle/model/cycle_settings.hpp"

namespace parley::pool {
namespace {

using config::Configuration;

/// A macro that refers to itself is refused by whatever reads it.
bool is_read_by_cycles(std::string_view knob) try {
  const cycle::CycleSettings settings{
      Configuration::parse(fmt::format("PARLEY_POLICY_VERSION = 1\nA = $(B)\nB = $(A)\n{} = $(A)", knob))};
  return false;
} catch (const InputError&) {
  return true;
}

// If this fails for a new knob, give it its effect in config/knob_effects.cpp.
TEST(KnobEffects, TheKnobsThatDecideAreThoseThatACycleReads) {
  for (const config::KnobSection& section : config::knob_sections()) {
    for (const config::Knob& knob : section.knobs) {
      const bool is_family = knob.name.find('<') != std::string_view::npos;
      const bool only_paces = knob.name == "NEGOTIATOR_INTERVAL" || knob.name == "NEGOTIATOR_NUM_THREADS";
      if (is_family || only_paces) continue;
      EXPECT_EQ(config::effect_of(knob.name).decides, is_read_by_cycles(knob.name)) << knob.name;
    }
  }
}

struct Chosen {
  Chosen(std::string_view own, std::string_view running, KnobSource source = KnobSource::negotiator)
      : configuration{live_configuration(Configuration::parse(own), {"cm", Configuration::parse(running)},
                                         source, warnings)} {}

  std::vector<std::string> warnings;
  Configuration configuration;
};

TEST(LiveConfiguration, AMapsFileIsReplacedWithAWarning) {
  const std::string_view running = "NEGOTIATOR_CLASSAD_USER_MAP_NAMES = m\nCLASSAD_USER_MAPFILE_m = /no/map";
  const Chosen without{"", running};
  EXPECT_NO_THROW(cycle::CycleSettings{without.configuration});
  EXPECT_THAT(without.warnings, testing::ElementsAre(testing::ContainsRegex("/no/map.* maps nobody")));

  const Chosen with{"CLASSAD_USER_MAPDATA_m = * ada x", running};
  EXPECT_EQ(with.configuration.text("CLASSAD_USER_MAPDATA_m"), "* ada x");
  EXPECT_THAT(with.warnings,
              testing::ElementsAre(testing::EndsWith("this machine's CLASSAD_USER_MAPDATA_m")));
}

TEST(LiveConfiguration, TheScheddsOwnKnobsStay) {
  EXPECT_EQ((Chosen{"SCHEDD_SLOT_WEIGHT = 2", ""}.configuration.text("SCHEDD_SLOT_WEIGHT")), "2");
}

TEST(LiveConfiguration, ANamedConfigurationIsComparedAndKept) {
  const Chosen chosen{"A_LIMIT = 1\nB_LIMIT = 1\nMATCH_TIMEOUT = 1",
                      "A_LIMIT = 2\nB_LIMIT = 1\nGROUP_SORT_EXPR = 1", KnobSource::own_configuration};
  EXPECT_EQ(chosen.configuration.text("A_LIMIT"), "1");
  EXPECT_THAT(chosen.warnings, testing::ElementsAre(testing::EndsWith("other values of A_LIMIT")));
}

}  // namespace
}  // namespace parley::pool
