#include "negotiator/pool/live/kept_slots.hpp"

#include <gmock/gmock.h>

#include <random>

#include <fmt/format.h>

#include "negotiator/pool/client/loop.hpp"
#include "negotiator/pool/live/pending_matches.hpp"
#include "negotiator/pool/live/slot_projection.hpp"
#include "negotiator/pool/live/slot_survey.hpp"
#include "tests/negotiator/pool/fake_collector.hpp"

namespace parley::pool {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::StartsWith;

constexpr FetchPace kAnyPoolIsLarge{.longest_gap = 600s, .large_pool = 0};
constexpr FetchPace kAlwaysAll{.longest_gap = 0s};

std::string refresh(KeptSlots& kept, FakeCollector& collector, FetchPace pace = kAnyPoolIsLarge,
                    const std::string& projection = "", const cycle::CycleSettings* settings = nullptr) {
  static const cycle::CycleSettings plain{config::Configuration::parse("")};
  std::string how;
  const auto run = [&]() -> cedar::Task<> {
    how = co_await kept.refresh(collector, settings != nullptr ? *settings : plain, projection, pace);
  };
  Loop{}.run(run());
  return how;
}

std::vector<std::string> texts_of(const LiveSlots& slots) {
  std::vector<std::string> texts;
  for (const LiveSlot& slot : slots) {
    std::string& text = texts.emplace_back(
        fmt::format("{} / {}", fmt::join(slot.claim_ids, " "), fmt::join(slot.child_claim_ids, " ")));
    for (const WireLine* line : slot.wire.lines) text.append("; ").append(line->text);
  }
  return texts;
}

std::string in_quotes(std::string_view text) {
  return fmt::format("\"{}\"", text);
}

/// Machines with one partitionable slot each, which report to two collectors.
class ChangingPool {
 public:
  explicit ChangingPool(unsigned seed) : random_{seed}, has_late_ads_{seed % 3 == 0} {
    collectors_[1].time = collectors_[0].time;
    collectors_[1].id = "second";
    for (FakeCollector& each : collectors_) each.time_per_ad = 10ms;
    while (machines_.size() < 20) add_machine();
    pass(10s);
  }

  FakeCollector& collector() { return collectors_.at(in_use_); }
  bool one_in(unsigned count) { return random_() % count == 0; }
  void pass(std::chrono::milliseconds time) { *collector().time += time; }

  /// Returns whether a negotiator can know of it without a list of all slots.
  bool change_a_machine(KeptSlots& kept) {
    const auto chosen = std::next(machines_.begin(), static_cast<int>(random_() % machines_.size()));
    Machine& machine = chosen->second;
    const bool is_on_time = !machine.is_late;
    switch (random_() % 32) {
      case 0:
        withdraw(machine);
        machines_.erase(chosen);
        add_machine();
        return false;
      case 1:  // The startd restarts, and its slot takes the former one's place.
        while (!machine.children.empty()) end_job(machine);
        machine.port = machine.claim = ++serial_;
        break;
      case 2:
        machine.is_healthy = !machine.is_healthy;
        for (const auto& [name, claim] : machine.children) advertise_child(machine, name, true);
        break;
      case 3:
        for (FakeCollector& each : collectors_)
          each.merge({machine.name(), machine.host}, {{"Merged", std::to_string(++serial_)}});
        kept.doubt(machine.name());
        return true;
      case 4:  // As a collector forwards claimed slots.
        for (const auto& [name, claim] : machine.children) advertise_child(machine, name, false);
        return is_on_time;
      default:
        if (!machine.children.empty() && one_in(2)) end_job(machine);
    }
    advertise_parent(machine);
    return is_on_time;
  }

  /// Returns the same.
  bool claim(const std::string& id) {
    for (auto& [number, machine] : machines_) {
      if (id != std::to_string(machine.claim)) continue;
      const std::string child = fmt::format("slot1_{}@{}", ++serial_, machine.domain);
      machine.children[child] = std::exchange(machine.claim, ++serial_);
      advertise_parent(machine);
      advertise_child(machine, child, true);
      return !machine.is_late;
    }
    return true;
  }

  /// Returns what the negotiator should say of it.
  std::string upset_the_collector() {
    switch (random_() % 4) {
      case 0:
        collector().restart();
        for (auto& [number, machine] : machines_) {
          // Only a count shows such a parent's losses, and a count needs the other children.
          if (machine.lists_children && one_in(3)) continue;
          advertise_parent(machine);
          for (const auto& [name, claim] : machine.children) advertise_child(machine, name, true);
        }
        return "restarted";
      case 1:
        in_use_ = 1 - in_use_;
        return "is another";
      default:
        collector().epoch += (one_in(2) ? 1 : -1) * static_cast<std::int64_t>(4 + (random_() % 100));
        return "clock was set";
    }
  }

 private:
  struct Machine {
    std::string host;
    std::string domain;  ///< Of its slots' names, which two hosts may share.
    int port = 0;
    int claim = 0;
    bool lists_children = true;
    bool is_late = false;  ///< A collector whose clock is far behind forwards its ads.
    bool is_healthy = true;
    std::map<std::string, int> children{};  ///< With their claim ids.

    [[nodiscard]] std::string name() const { return "slot1@" + domain; }
  };

  void add_machine() {
    const int number = ++serial_;
    machines_[number] = {.host = fmt::format("host{}", number),
                         .domain = one_in(8) ? "localhost" : fmt::format("node{}", number),
                         .claim = number,
                         .lists_children = !one_in(3),
                         .is_late = has_late_ads_ && one_in(4)};
    advertise_parent(machines_[number]);
  }

  void advertise(const Machine& machine, const std::string& name, FakeCollector::Attributes slot,
                 std::optional<FakeCollector::Attributes> secrets) {
    slot.insert({{"Name", in_quotes(name)},
                 {"StartdIpAddr", fmt::format("\"<{}:{}>\"", machine.host, machine.port)},
                 {"Healthy", machine.is_healthy ? "true" : "undefined"},
                 {"Load", std::to_string(++serial_)}});
    if (machine.is_late) {
      pass(1s);  // Two late ads with the same time cannot be told apart.
      slot["LastHeardFrom"] = std::to_string(collector().now().time_since_epoch() / 1s);
      if (secrets) (*secrets)["LastHeardFrom"] = slot["LastHeardFrom"];
    }
    for (FakeCollector& each : collectors_) each.update({name, machine.host}, slot, secrets);
  }

  void advertise_parent(const Machine& machine) {
    std::vector<std::string> names;
    std::vector<std::string> ids;
    for (const auto& [name, claim] : machine.children) {
      names.push_back(in_quotes(name));
      ids.push_back(in_quotes(std::to_string(claim)));
    }
    FakeCollector::Attributes slot{{"PartitionableSlot", "true"},
                                   {"NumDynamicSlots", std::to_string(names.size())}};
    if (machine.lists_children) slot["ChildName"] = fmt::format("{{ {} }}", fmt::join(names, ", "));
    advertise(machine, machine.name(), slot,
              FakeCollector::Attributes{{"ClaimId", in_quotes(std::to_string(machine.claim))},
                                        {"ChildClaimIds", fmt::format("{{ {} }}", fmt::join(ids, ", "))}});
  }

  void advertise_child(const Machine& machine, const std::string& name, bool with_private_ad) {
    const FakeCollector::Attributes secrets{
        {"ClaimId", in_quotes(std::to_string(machine.children.at(name)))}};
    advertise(machine, name, {{"DynamicSlot", "true"}, {"State", in_quotes("Claimed")}},
              with_private_ad ? std::optional{secrets} : std::nullopt);
  }

  void end_job(Machine& machine) {
    for (FakeCollector& each : collectors_) each.invalidate({machine.children.begin()->first, machine.host});
    machine.children.erase(machine.children.begin());
  }

  void withdraw(Machine& machine) {
    while (!machine.children.empty()) end_job(machine);
    for (FakeCollector& each : collectors_) each.invalidate({machine.name(), machine.host});
  }

  std::mt19937 random_;
  bool has_late_ads_;
  std::array<FakeCollector, 2> collectors_;
  std::size_t in_use_ = 0;
  std::map<int, Machine> machines_;
  int serial_ = 0;
};

/// Matches some of the slots that are on offer, and returns their claim ids.
std::vector<std::string> match_some(ChangingPool& pool, const LiveSlots& slots, PendingMatches& pending,
                                    CollectorLink::Time now) {
  cycle::Snapshot snapshot{.now = pool.collector().second()};
  pending.reconcile(slots, now, snapshot);
  std::vector<std::string> ids;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const cycle::SlotPosition place{i};
    const LiveSlot& slot = slots[place];
    if (!slot.parent.empty() || snapshot.slots[place].claims == 0U || !pool.one_in(10)) continue;
    pending.add({slot.name, slot.startd, claim_digest(ids.emplace_back(slot.claim_ids.at(0))), "ada", 1},
                now + 3s);
  }
  return ids;
}

TEST(KeptSlots, EqualAFreshFetchAndOfferNoClaimIdTwice) {
  std::map<std::string, int> compared;
  for (unsigned seed = 0; seed < 12; ++seed) {
    const cycle::CycleSettings settings{
        config::Configuration::parse(seed % 2 == 0 ? "NEGOTIATOR_SLOT_CONSTRAINT = Healthy" : "")};
    const std::string projection =
        seed % 4 < 2 ? ""
                     : R"(DynamicSlot =?= true ? "Name StartdIpAddr LastHeardFrom DynamicSlot State" : "")";
    ChangingPool pool{seed};
    KeptSlots kept;
    PendingMatches pending;
    std::set<std::string> used;
    bool can_be_exact = true;
    for (int cycle = 0; cycle < 80; ++cycle) {
      SCOPED_TRACE(fmt::format("seed {}, cycle {}", seed, cycle));
      for (int change = 0; change < 4; ++change) can_be_exact &= pool.change_a_machine(kept);
      const std::string upset = cycle > 0 && pool.one_in(15) ? pool.upset_the_collector() : "";
      const auto begun = pool.collector().now();
      for (std::string& name : pending.slots_overdue(begun)) kept.doubt(std::move(name));

      const std::string how = refresh(kept, pool.collector(), kAnyPoolIsLarge, projection, &settings);
      if (!upset.empty()) {
        EXPECT_THAT(how, HasSubstr(upset));
      }
      can_be_exact |= how.find("all slots") != std::string::npos;
      if (can_be_exact) {
        KeptSlots fresh;
        const auto now = pool.collector().now();
        refresh(fresh, pool.collector(), kAlwaysAll, projection, &settings);
        *pool.collector().time = now;
        ASSERT_THAT(texts_of(kept.slots()), testing::ContainerEq(texts_of(fresh.slots()))) << how;
        ++compared[how.find("all slots") == std::string::npos ? "changes" : how.substr(0, how.find(' '))];
      }
      for (const std::string& id : match_some(pool, kept.slots(), pending, begun)) {
        ASSERT_TRUE(used.insert(id).second) << id;
        can_be_exact &= pool.claim(id);
      }
      pool.pass(pool.one_in(2) ? 300ms : 2500ms);
    }
    EXPECT_GT(used.size(), 30U);
  }
  EXPECT_GT(compared["changes"], 200);
  EXPECT_GT(compared["listed"], 50);
  EXPECT_GT(compared["fetched"], 50);
}

class HundredSlots : public testing::Test {
 protected:
  HundredSlots() {
    collector_.time_per_ad = 10ms;
    for (int i = 0; i < 100; ++i) advertise(i);
    pass(10s);
  }

  void advertise(int number, FakeCollector::Attributes slot = {}, std::string_view claim = "id") {
    const std::string name = fmt::format("slot{}", number);
    slot.insert({{"Name", in_quotes(name)}, {"StartdIpAddr", in_quotes("<host>")}});
    collector_.update({name, "host"}, slot, FakeCollector::Attributes{{"ClaimId", in_quotes(claim)}});
  }

  void pass(std::chrono::seconds time) { *collector_.time += time; }

  void expect_exact() {
    KeptSlots fresh;
    refresh(fresh, collector_, kAlwaysAll);
    EXPECT_EQ(texts_of(kept_.slots()), texts_of(fresh.slots()));
  }

  FakeCollector collector_;
  KeptSlots kept_;
};

TEST_F(HundredSlots, ASmallPoolIsFetchedWholeWithNoOtherQuery) {
  constexpr FetchPace kUsual{.longest_gap = 600s};
  refresh(kept_, collector_, kUsual);
  int queries = 0;
  collector_.before_query = [&](const Query& /*query*/) { ++queries; };
  collector_.invalidate({"slot1", "host"});
  EXPECT_EQ(refresh(kept_, collector_, kUsual), "");
  EXPECT_EQ(kept_.slots().size(), 99U);
  EXPECT_EQ(queries, 2);
}

TEST_F(HundredSlots, VanishedSlotsAreSoughtAtAPaceThatTheirCostSets) {
  refresh(kept_, collector_);  // It takes two seconds.
  collector_.invalidate({"slot1", "host"});
  advertise(2);
  pass(7s);
  EXPECT_EQ(refresh(kept_, collector_), "fetched 1 of the slots");
  pass(1s);
  EXPECT_EQ(refresh(kept_, collector_), "listed all slots, and fetched 0 of the slots");
  expect_exact();
  pass(600s);
  EXPECT_THAT(refresh(kept_, collector_), HasSubstr("PARLEY_FULL_FETCH_INTERVAL"));
}

TEST_F(HundredSlots, OnceALateAdIsFoundEveryCycleLooksForMore) {
  refresh(kept_, collector_);
  pass(20s);
  for (const int number : {1, 2}) {
    advertise(number, {{"LastHeardFrom", "5"}});
    EXPECT_THAT(refresh(kept_, collector_), StartsWith("listed all slots"));
    expect_exact();
  }
}

TEST_F(HundredSlots, ANewClaimIdNeverGoesWithAnOldAd) {
  refresh(kept_, collector_);
  advertise(1, {{"LastHeardFrom", "5"}, {"State", in_quotes("Claimed")}}, "next");
  EXPECT_EQ(refresh(kept_, collector_), "fetched 1 of the slots");
  expect_exact();
}

TEST_F(HundredSlots, AnUpdateBetweenTwoQueriesIsCompletedByTheNextCycle) {
  refresh(kept_, collector_);
  collector_.before_query = [&](const Query& query) {
    if (query.command != cedar::command::kQuerySlots) return;
    advertise(1, {{"State", in_quotes("Claimed")}}, "next");
    pass(5s);
  };
  refresh(kept_, collector_);
  collector_.before_query = {};
  EXPECT_EQ(refresh(kept_, collector_), "fetched 1 of the slots");
  expect_exact();
}

TEST_F(HundredSlots, AClaimIdThatOvertakesItsAdIsFetchedAgainWithIt) {
  refresh(kept_, collector_);
  advertise(1);
  collector_.answers_last_first = true;
  bool is_claimed = false;
  collector_.before_query = [&](const Query& query) {
    if (query.command != cedar::command::kQueryPrivateSlots || std::exchange(is_claimed, true)) return;
    pass(1s);
    advertise(1, {{"State", in_quotes("Claimed")}}, "next");
  };
  EXPECT_EQ(refresh(kept_, collector_), "fetched 2 of the slots");
  expect_exact();
}

TEST_F(HundredSlots, AllAreFetchedForAnotherConstraintOrMoreAttributesAndAfterAFailure) {
  const std::string few = R"("Name StartdIpAddr LastHeardFrom")";
  refresh(kept_, collector_);
  EXPECT_EQ(refresh(kept_, collector_, kAnyPoolIsLarge, few), "fetched 0 of the slots");
  EXPECT_TRUE(kept_.are_whole());
  pass(600s);
  refresh(kept_, collector_, kAnyPoolIsLarge, few);
  EXPECT_EQ(refresh(kept_, collector_, kAnyPoolIsLarge, few), "fetched 0 of the slots");
  EXPECT_THAT(refresh(kept_, collector_), HasSubstr("other attributes"));
  const cycle::CycleSettings one{
      config::Configuration::parse(R"(NEGOTIATOR_SLOT_CONSTRAINT = Name == "slot1")")};
  EXPECT_THAT(refresh(kept_, collector_, kAnyPoolIsLarge, "", &one), HasSubstr("NEGOTIATOR_SLOT_CONSTRAINT"));
  EXPECT_EQ(kept_.slots().size(), 1U);

  refresh(kept_, collector_);
  kept_.doubt("a ' name");
  EXPECT_THAT(refresh(kept_, collector_), StartsWith("fetched all"));
  collector_.before_query = [](const Query& query) {
    if (query.command == cedar::command::kQuerySlots) throw cedar::Error{"it hung up"};
  };
  EXPECT_THROW(refresh(kept_, collector_), cedar::Error);
  collector_.before_query = {};
  EXPECT_THAT(refresh(kept_, collector_), StartsWith("fetched all"));
}

TEST_F(HundredSlots, AReplacedAdLastsJustAsLongAsAnEarlierCycleHoldsIt) {
  refresh(kept_, collector_);
  LiveSlots earlier = kept_.slots();
  const std::vector<std::string> texts = texts_of(earlier);
  const std::weak_ptr<const OwnedAd> ad = earlier.begin()->owner;
  advertise(0, {{"Load", "1"}});
  refresh(kept_, collector_);
  EXPECT_EQ(texts_of(earlier), texts);
  earlier.clear();
  EXPECT_TRUE(ad.expired());
}

TEST_F(HundredSlots, ASurveyLooksAtEachAdOnceAndStartsAnewWithAFullFetch) {
  SlotSurvey survey;
  std::size_t looked_at = 0;
  const auto names = [&] {
    return survey.update(kept_.slots(), [&](const LiveSlots& slots) {
      looked_at = slots.size();
      return SlotProjection::read_by(slots);
    });
  };
  advertise(1, {{"Start", "Early"}});
  pass(5s);
  refresh(kept_, collector_);
  EXPECT_EQ(names(), SlotProjection::read_by(kept_.slots()));
  advertise(1, {{"Start", "Late"}});
  pass(5s);
  refresh(kept_, collector_);
  refresh(kept_, collector_);  // As after a cycle that failed.
  EXPECT_THAT(names(), testing::IsSupersetOf({"Early", "Late"}));
  EXPECT_EQ(looked_at, 1U);
  refresh(kept_, collector_, kAlwaysAll);
  EXPECT_EQ(names(), SlotProjection::read_by(kept_.slots()));
}

}  // namespace
}  // namespace parley::pool
