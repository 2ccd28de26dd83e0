#include "tests/negotiator/match/random_ads.hpp"

#include <random>

namespace parley::test {
namespace {

using Texts = std::vector<std::string>;
/// The texts that each attribute may have.
using AdChoices = std::vector<std::pair<std::string, Texts>>;

const Texts kStartClauses = {
    // These read only the slot.
    "Online", "Speed > 1", "Cpus > 1", "Circle",
    // These become ranges on a column.
    "TARGET.RequestMemory <= Memory", "TARGET.Hours < Speed", "Hours >= Cpus", "Rack == TARGET.Hours",
    "TARGET.Hours * 100 < Expires - CurrentTime", "Serial != TARGET.Ticket", "Serial <= TARGET.Ticket",
    // These are cut into terms.
    "TARGET.Project =?= undefined || Speed > 4", "TARGET.Hours < 4 || Rack != TARGET.Hours - 4",
    "stringListMember(Zone, TARGET.Zones ?: Zone)", "(Cpus + TARGET.Hours) % 3 != 0", "Welcome",
    "split(GlobalJobId, \"#\")[0] != Zone", "TARGET.Appetite > 1", "SubmitterUserPrio < Speed * 400",
    "SubmitterUserResourcesInUse < Speed * 3", "ResourcesInUseByUser(\"1\") < Speed * 3",
    // These cannot be cut.
    "TARGET[Asks] =!= 2", "eval(strcat(\"TARGET.\", Asks)) =!= 1",
    "sum(evalInEachContext(Model + Hours, Cards)) > 3"};

const Texts kRequirementsClauses = {
    // These become ranges on a column.
    "TARGET.Cpus >= RequestCpus", "Memory >= RequestMemory", "Speed > Hours", "TARGET.Cpus <= 3",
    "TARGET.Cpus == 2", "TARGET.Memory / Cpus >= 1000", "Serial >= Ticket", "Speed >= ProcId % 4",
    "TARGET.Cpus % 3 > 0",
    // These are cut into terms.
    "Zone == \"EAST\"", "Zone =!= Project", "Speed % 3 != Hours % 3", "Hours > 3 || TARGET.Rack > 1",
    "TARGET.Cpus % 2 == Hours % 2", "Appetite > 1", "Rack >= \"text\" || Online",
    "SubmitterUserResourcesInUse < 12", "ResourcesInUseByUser(string(Submitter)) < 12",
    // These cannot be cut.
    "TARGET.Welcome", "countMatches(Wants, TARGET.Cards) > 0", "eval(\"Hours\") < Speed"};

const Texts kKnobRanks = {"",
                          "",
                          "Rack",
                          "-Cpus",
                          "Memory",
                          "Bonus",
                          "Cpus - TARGET.RequestCpus",
                          "Zone == \"west\" ? Nothing : Speed",
                          "(Speed + TARGET.Hours) % 4",
                          "Speed * TARGET.Mood % 5",
                          "Rack == TARGET.Mood",
                          "Rack * int(ResourcesInUseByUser(\"0\")) % 5"};

const AdChoices kKnobChoices = {
    {"NEGOTIATOR_PRE_JOB_RANK", kKnobRanks},
    {"NEGOTIATOR_POST_JOB_RANK", kKnobRanks},
    {"PREEMPTION_RANK", kKnobRanks},
    {"PREEMPTION_REQUIREMENTS",
     {"", "false", "Rack", "TARGET.Mood > Rack", "RemoteUserPrio > SubmitterUserPrio * 1.2",
      "Speed > 2 && RemoteUserPrio >= SubmitterUserPrio",
      "RemoteUserResourcesInUse >= SubmitterUserResourcesInUse"}}};

const AdChoices kPolicyChoices = {
    {"Rank", {"", "0", "0", "TARGET.Hours % 3", "Project =?= \"east\"", "Speed > RequestCpus * 3"}},
    {"SlotWeight", {"Cpus", "Cpus", "Cpus", "Memory / 1500.0", ""}},
    {"Welcome", {"TARGET.Hours != Rack", "Speed > 2", "true"}},
    {"Circle", {"true", "Speed == 9 ? Circle : true"}},
    {"Asks", {"\"Hours\"", "\"ProcId\"", "\"Secret\""}}};

const AdChoices kCarvingChoices = {
    {"MachineResources", {"", "\"Cpus Memory Swap\"", "\"Cpus Memory GPUs\""}},
    {"ConsumptionCpus", {"", "", "quantize(TARGET.RequestCpus, {2})"}},
    {"ConsumptionMemory",
     {"", "", "", "700", "TARGET.RequestCpus * (Rack + 1) * 300", "min({Memory, TARGET.RequestMemory})"}}};

const AdChoices kMachineChoices = {{"Online", {"true", "true", "true", "true", "false", ""}},
                                   {"Zone", {"\"east\"", "\"East\"", "\"west\"", "\"north\""}},
                                   {"Speed", {"1", "2", "3", "4", "4.5", "5", "6", "7", "8", "9"}},
                                   {"Rack", {"0", "1", "2", "3"}},
                                   {"Expires", {"1200", "1500", "2000"}},
                                   {"Serial", {"9007199254740992", "9007199254740993", "5"}},
                                   {"GPUs", {"0", "2"}},
                                   {"Cards", {"{ [ Model = 1 ] }", "{ [ Model = 2 ], [ Model = 3 ] }"}}};

const AdChoices kJobChoices = {
    {"Submitter", {"0", "1", "2"}},
    {"RequestCpus", {"1", "1", "1", "1", "2", "2", "3", "0", "TARGET.Cpus > 3 ? 2 : 1"}},
    {"RequestMemory", {"500", "500", "1000", "1000", "2500", "Hours * 300"}},
    {"RequestGPUs", {"", "", "", "1"}},
    {"Rank",
     {"", "0", "Speed", "Bonus", "Bonus * Hours", "-TARGET.Cpus", "TARGET.Memory - RequestMemory",
      "Zone == Project", "Appetite"}},
    {"Hours", {"1", "2", "3", "4", "5", "6", "ProcId % 5", "TARGET.Rack + 1"}},
    {"Project", {"", "\"east\"", "\"west\""}},
    {"Zones", {"", "\"east,north\"", "\"west\""}},
    {"Ticket", {"9007199254740992", "9007199254740993", "5"}},
    {"Appetite", {"1", "2", "TARGET.Cpus", "Hours"}},
    {"Wants", {"Model >= 1", "Model >= 3"}},
    // Only knobs read Mood, and only computed names lead to Secret.
    {"Mood", {"1", "2", "3"}},
    {"Secret", {"", "1", "2"}}};

AdText overridden(AdText ad, AdText overrides) {
  overrides.merge(ad);
  return overrides;
}

class AdGenerator {
 public:
  AdGenerator(std::uint32_t seed, PoolRecipe recipe) : random_{seed}, recipe_{std::move(recipe)} {}

  MatchPoolText run() && {
    pool_.knobs = overridden(draw(kKnobChoices), recipe_.knobs);
    std::vector<AdText> policies(recipe_.policies);
    for (AdText& policy : policies) {
      policy = draw(kPolicyChoices);
      policy.merge(draw(kCarvingChoices));
      policy["Requirements"] = "START";
      policy["Start"] = conjunction(kStartClauses);
    }
    for (unsigned i = 0; i < recipe_.slots; ++i)
      add_machine(overridden(pick(policies), recipe_.in_every_slot));

    std::vector<AdText> clusters{new_cluster()};
    while (clusters.size() < recipe_.clusters)
      clusters.push_back(below(3) == 0 ? new_cluster() : near_copy(pick(clusters)));
    while (pool_.jobs.size() < recipe_.jobs) add_run(overridden(pick(clusters), recipe_.in_every_job));
    return std::move(pool_);
  }

 private:
  unsigned below(std::size_t bound) { return static_cast<unsigned>(random_() % bound); }

  template <typename Item>
  const Item& pick(const std::vector<Item>& items) {
    return items[below(items.size())];
  }

  AdText draw(const AdChoices& choices) {
    AdText ad;
    for (const auto& [name, texts] : choices) ad[name] = pick(texts);
    return ad;
  }

  std::string conjunction(const Texts& clauses) {
    std::string text = "(" + pick(clauses) + ")";
    if (below(2) == 0) text += " && (" + pick(clauses) + ")";
    return text;
  }

  void add_machine(AdText ad) {
    ad.merge(draw(kMachineChoices));
    // A few slots stand out, so that the best for a job can lie anywhere in a large pool.
    ad["Bonus"] = std::to_string(below(50) == 0 ? below(1000) : 0);
    const bool all_have_children = recipe_.mix == SlotMix::parents;
    SlotMix kind = recipe_.mix != SlotMix::all ? recipe_.mix : static_cast<SlotMix>(1 + below(3));
    if (all_have_children) kind = SlotMix::partitionable;
    const unsigned cpus = 1 + below(kind == SlotMix::partitionable ? recipe_.cores : 4);
    ad["Cpus"] = std::to_string(cpus);
    ad["Memory"] = std::to_string(cpus * 800 * (1 + below(3)));
    if (kind == SlotMix::partitionable) ad["PartitionableSlot"] = "true";
    pool_.slots.push_back(kind == SlotMix::occupied ? occupied(ad) : ad);
    if (!all_have_children &&
        (kind != SlotMix::partitionable || recipe_.mix != SlotMix::all || below(4) != 0))
      return;
    ad["DynamicSlot"] = "true";
    ad["Cpus"] = "1";
    for (unsigned children = 1 + below(3); children > 0; --children) pool_.slots.push_back(occupied(ad));
  }

  AdText occupied(AdText ad) {
    const unsigned occupant = below(4);
    ad["Occupant"] = std::to_string(occupant);
    ad["RemoteUserPrio"] = std::to_string(500 * (1 + occupant));
    ad["RemoteUserResourcesInUse"] = "ResourcesInUseByUser(string(MY.Occupant))";
    ad["CurrentRank"] = std::to_string(below(3) / 2);
    return ad;
  }

  AdText new_cluster() {
    AdText ad = draw(kJobChoices);
    ad["Requirements"] = conjunction(kRequirementsClauses);
    // This hides the keyword TARGET, so the index must leave the job to plain evaluation.
    if (below(30) == 0) ad["Target"] = "1";
    return ad;
  }

  AdText near_copy(AdText ad) {
    const auto& [name, texts] = pick(kJobChoices);
    ad[name] = pick(texts);
    return ad;
  }

  void add_run(AdText job) {
    const std::string schedd = below(2) == 0 ? "east" : "west";
    for (unsigned left = 1 + below(recipe_.longest_run); left > 0; --left) {
      job["ProcId"] = std::to_string(left - 1);
      job["GlobalJobId"] = "\"" + schedd + "#" + std::to_string(pool_.jobs.size()) + "\"";
      pool_.jobs.push_back(job);
    }
  }

  std::mt19937 random_;
  PoolRecipe recipe_;
  MatchPoolText pool_;
};

}  // namespace

MatchPoolText random_ads(std::uint32_t seed, const PoolRecipe& recipe) {
  return AdGenerator{seed, recipe}.run();
}

}  // namespace parley::test
