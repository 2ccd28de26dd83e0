#include "tests/negotiator/cycle/random_pool.hpp"

#include <random>
#include <span>

#include <fmt/format.h>

namespace parley::test {
namespace {

using Choices = std::span<const std::string_view>;

constexpr std::string_view kUsers[] = {"a.ada", "a.x.bo", "a.x.cy", "b.dee", "c.eli", "fay"};

constexpr std::string_view kSlotClauses[] = {
    "true",
    "Healthy",
    "Load < 8",
    "Cpus > 1 || TARGET.Length =!= \"long\"",
    "TARGET.RequestMemory <= Memory",
    "RequestCpus <= MY.Cpus",
    "Length =?= undefined || Load > 2",
    "stringListMember(Site, TARGET.Sites ?: Site)",
    "TARGET.Minutes * 60 < Deadline - CurrentTime",
    "TARGET.Minutes < Load",
    "error || true",
    "Missing || Load > 1",
    R"(!(TARGET.Owner == "fay") || Site == "s1")",
    "Policy",
    "TARGET[Wanted] =!= 3",
    "eval(strcat(\"TARGET.\", Wanted)) =!= 2",
    "split(GlobalJobId, \"#\")[0] != Site",
    "SubmitterUserResourcesInUse < Load * 2",
    "TARGET.Greedy >= 2",
    ("sum(evalInEachContext(split(GlobalJobId, \"#\")[0] == Origin ? Size : 1, Caches ?: {})) < RequestCpus "
     "+ "
     "2"),
    "Caches =?= undefined || sum(evalInEachContext(TARGET[Key] + Size + Minutes, Caches)) > 6",
    "Loop",
    "member(TARGET.Length, {Site, \"long\"}) =!= true",
    "Big < TARGET.Huge",
    "Load == TARGET.Minutes || Cpus != 2",
    R"(regexp("^s[12]", Site) || regexp("o", Owner))"};

constexpr std::string_view kJobClauses[] = {
    "TARGET.Cpus >= RequestCpus",
    "Memory >= RequestMemory",
    "TARGET.Site == \"S1\"",
    "Site != \"s2\"",
    "TARGET.Load < Minutes",
    "TARGET.Cpus == 2",
    "TARGET.Memory / Cpus > 1500",
    "Healthy =?= true",
    "TARGET.Load > 3 || TARGET.Site == \"s0\"",
    "TARGET.Policy",
    "Greedy > 1",
    "TARGET.Mixed >= 3",
    "Load >= \"text\" || true",
    "isUndefined(Missing)",
    "countMatches(Needs, TARGET.Cards) >= 1",
    "TARGET.Name != \"m3\"",
    "Load > ProcId % 3",
    "sum(TARGET.Parts) > 4",
    "SubmitterGroupResourcesInUse =?= undefined || SubmitterGroupResourcesInUse < 9",
    "TARGET.Big >= Huge",
    "eval(\"Load\") > 1"};

constexpr std::string_view kJobRanks[] = {"0",
                                          "0",
                                          "Load",
                                          "TARGET.Memory - RequestMemory",
                                          "-TARGET.Cpus",
                                          "Site == \"s1\"",
                                          "Missing",
                                          "Load * Minutes % 5",
                                          "Greedy"};
constexpr std::string_view kSlotRanks[] = {
    "0", "0", "0", "TARGET.Owner == \"ada\"", "TARGET.Minutes % 3", "Load > RequestCpus", "Missing"};
constexpr std::string_view kPoolRanks[] = {"",
                                           "0",
                                           "Load",
                                           "-Cpus",
                                           "Memory",
                                           "Cpus - TARGET.RequestCpus",
                                           "Site == \"s1\" ? Missing : Load",
                                           "MY.Rank * 10 - Load",
                                           "(Load * TARGET.Minutes) % 7"};
constexpr std::string_view kPreemption[] = {
    "false",
    "true",
    "1",
    "",
    "RemoteUserPrio > SubmitterUserPrio * 1.2",
    "Load > 3 && RemoteUserPrio > SubmitterUserPrio",
    "RemoteUserResourcesInUse > SubmitterUserResourcesInUse + 1",
    "SubmitterGroupResourcesInUse < SubmitterGroupQuota && RemoteGroupResourcesInUse > RemoteGroupQuota"};
constexpr std::string_view kConsumption[] = {
    "", "",
    ("ConsumptionCpus = quantize(TARGET.RequestCpus, {2}); ConsumptionMemory = "
     "quantize(TARGET.RequestMemory, "
     "{512}); ConsumptionDisk = 10"),
    ("ConsumptionCpus = TARGET.RequestCpus; ConsumptionMemory = Memory < 3000 ? Memory : "
     "TARGET.RequestMemory; ConsumptionDisk = 0"),
    ("ConsumptionCpus = TARGET.RequestCpus; ConsumptionMemory = TARGET.RequestCpus * Load * 100; "
     "ConsumptionDisk = 0")};
constexpr std::string_view kWeights[] = {
    "Cpus", "Cpus", "Cpus", "Memory / 2048.0", "max({Cpus, Memory / 3000})", "undefined"};
constexpr std::string_view kJobExtras[] = {"",
                                           "",
                                           "",
                                           "Length = \"long\"",
                                           "Sites = \"s0,s2\"",
                                           "ConcurrencyLimits = \"db:2, license\"",
                                           "RequestCpus = 0",
                                           "JobPrio = 5",
                                           "ConcurrencyLimits = TARGET.Site",
                                           "RequestCpus = TARGET.Cpus > 2 ? 2 : 1",
                                           "RequestMemory = Load ?: 700",
                                           "RequestGPUs = 1",
                                           "Minutes = ProcId",
                                           "Minutes = TARGET.Load + 1",
                                           "Load = 4",
                                           "Target = 3"};

class Generator {
 public:
  explicit Generator(std::uint32_t seed) : random_{seed} {
    // Like real pools, each has a few policies that many machines share.
    for (int i = below(3); i >= 0; --i) {
      policies_.push_back(fmt::format("Start = {}; Rank = {}; SlotWeight = {}; {}", clauses(kSlotClauses),
                                      pick(kSlotRanks), pick(kWeights), pick(kConsumption)));
    }
  }

  PoolText pool(int machines) {
    PoolText text{.config = config(), .plain_pslots = below(5) == 0};
    const bool unique_policies = below(8) == 0;
    for (int i = 0; i < machines; ++i) text.slots += machine(i, unique_policies);
    for (int cluster = 1; cluster <= 6 + (machines / 8); ++cluster)
      text.jobs += job_cluster(cluster, 1 + below(4 + (machines / 10)));
    for (const std::string_view user : kUsers) {
      text.priorities += ad(fmt::format(
          R"(Name = "{}@example.org"; Priority = {}; PriorityFactor = 1000; Ceiling = {}; Floor = {})", user,
          500 * (1 + below(6)), below(6) == 0 ? below(9) : -1, below(6) == 0 ? below(5) : 0));
    }
    return text;
  }

 private:
  int below(int bound) { return static_cast<int>(random_() % bound); }
  std::string_view pick(Choices choices) { return choices[below(static_cast<int>(choices.size()))]; }
  std::string_view flag() { return below(2) == 0 ? "true" : "false"; }

  std::string clauses(Choices choices) {
    std::string text = "true";
    for (int i = below(3); i > 0; --i) text += fmt::format(" && ({})", pick(choices));
    return text;
  }

  std::string config() {
    std::string text = "DB_LIMIT = 5\nS1_LIMIT = 3\n";
    const auto set = [&](std::string_view knob, std::string_view value, int one_in) {
      if (below(one_in) == 0) text += fmt::format("{} = {}\n", knob, value);
    };
    set("NEGOTIATOR_PRE_JOB_RANK", pick(kPoolRanks), 2);
    set("NEGOTIATOR_POST_JOB_RANK", pick(kPoolRanks), 2);
    set("PREEMPTION_RANK", pick(kPoolRanks), 3);
    set("PREEMPTION_REQUIREMENTS", pick(kPreemption), 1);
    set("NEGOTIATOR_CONSIDER_PREEMPTION", "false", 3);
    set("ALLOW_PSLOT_PREEMPTION", "true", 4);
    set("NEGOTIATOR_USE_SLOT_WEIGHTS", "false", 8);
    set("NEGOTIATOR_JOB_CONSTRAINT", "Minutes =!= 4", 8);
    if (below(3) == 0) return text;
    text += fmt::format(
        "GROUP_NAMES = a, a.x, b, c\nGROUP_QUOTA_DYNAMIC_a = 0.{}\nGROUP_QUOTA_DYNAMIC_a.x = "
        "0.5\nGROUP_QUOTA_b = {}\n"
        "GROUP_QUOTA_DYNAMIC_c = 0.3\nGROUP_ACCEPT_SURPLUS = {}\nNEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION = "
        "false\n",
        1 + below(8), below(20), flag());
    set("GROUP_AUTOREGROUP_b", "true", 4);
    set("GROUP_QUOTA_ROUND_ROBIN_RATE", "3", 5);
    return text;
  }

  std::string machine(int index, bool unique_policy) {
    std::string common = fmt::format(
        R"(Site = "s{}"; Load = {}; Healthy = {}; Deadline = {}; Wanted = "{}"; Big = {}; Policy = Load > 1 && TARGET.Minutes < 7; )"
        "Mixed = Load + TARGET.RequestCpus; Loop = Load > 5 ? Loop : true; Parts = {{ Load, Minutes }}; "
        "Cards = {{ Card }}; Card = [ Speed = {} ]; {}",
        below(3), below(10), below(6) != 0, kNow + below(600), below(2) == 0 ? "Minutes" : "ProcId",
        (std::int64_t{1} << 53) + below(3), below(4), policies_[below(static_cast<int>(policies_.size()))]);
    if (below(3) == 0)
      common += fmt::format(R"(; Caches = {{ [ Origin = "submit";Size = {};Key = "ProcId" ] }})", below(5));
    if (unique_policy) common += fmt::format("; Requirements = START && TARGET.Minutes != {}", index);
    const std::string name = fmt::format("m{}", index);
    switch (below(static_only_ ? 2 : 4)) {
      case 0:
        return slot(name, fmt::format("Cpus = {}; {}", 1 << below(3), common));
      case 1:
        return claimed_slot(name, pick(kUsers),
                            fmt::format("Cpus = {}; CurrentRank = {}; {}", 1 + below(2), below(2), common));
      case 2:
        return partitionable_slot(
            name, below(9),
            below(3) == 0 ? common + R"(; MachineResources = "Cpus Memory GPUs"; GPUs = 2)" : common);
      default:
        return partitionable_slot(
                   name, below(3),
                   fmt::format(
                       R"(ChildName = {{ "{0}a", "{0}b" }}; ChildCpus = {{ 1, 2 }}; ChildMemory = {{ 2048, 2048 }}; {1})",
                       name, common)) +
               claimed_slot(name + "a", pick(kUsers),
                            "DynamicSlot = true; PslotRollupInformation = true; " + common) +
               claimed_slot(name + "b", pick(kUsers),
                            "DynamicSlot = true; PslotRollupInformation = true; Cpus = 2; " + common);
    }
  }

  std::string job_cluster(int cluster, int count) {
    const std::string_view user = pick(kUsers);
    return jobs(
        cluster, count, user,
        fmt::format(
            R"(Owner = "{}"; RequestCpus = {}; RequestMemory = {}; Minutes = {}; Greedy = TARGET.Cpus; Needs = Speed >= {}; Huge = {}; )"
            "Requirements = {}; Rank = {}; {}",
            user.substr(user.rfind('.') + 1), 1 << (below(5) / 2), 500 * (1 + below(6)), below(10), below(4),
            (std::int64_t{1} << 53) + 1, clauses(kJobClauses), pick(kJobRanks), pick(kJobExtras)));
  }

  std::mt19937 random_;
  /// Without used-up partitionable slots, remainders of shares stay unclaimed.
  bool static_only_ = below(3) == 0;
  std::vector<std::string> policies_;
};

}  // namespace

PoolText random_pool(std::uint32_t seed, int machines) {
  return Generator{seed}.pool(machines);
}

}  // namespace parley::test
