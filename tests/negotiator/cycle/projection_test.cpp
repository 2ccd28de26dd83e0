#include <gmock/gmock.h>

#include <sstream>

#include <fmt/format.h>

#include "negotiator/pool/live/slot_projection.hpp"
#include "tests/negotiator/cycle/random_pool.hpp"
#include "tests/negotiator/cycle/seeds.hpp"

// A live pool sends only some attributes of claimed slots and of jobs. A cycle must read no others.
namespace parley::test {
namespace {

/// What a daemon sends of `whole`: the named attributes, and those that they refer to.
classad::Ad projected(const classad::Ad& whole, std::string_view names, classad::Arena& arena) {
  std::vector<std::string> wanted;
  for (const std::string_view name : ascii::items(names, " ")) wanted.emplace_back(name);
  pool::Names sent;
  classad::AdBuilder builder{arena};
  while (!wanted.empty()) {
    const std::string name = std::move(wanted.back());
    wanted.pop_back();
    const classad::Expr* definition = whole.find(classad::Name{name});
    if (definition == nullptr || !sent.insert(name).second) continue;
    builder.set(name, *definition);
    for (const match::Mention& mention : match::mentions_of(*definition).names)
      wanted.emplace_back(mention.name.spelling());
  }
  return builder.build();
}

std::vector<std::string> matches_and_reasons(const TestPool& pool, const cycle::Outcome& outcome) {
  std::vector<std::string> lines = pool.pairs(outcome);
  for (const cycle::Rejection& rejection : outcome.rejections)
    lines.insert(lines.end(), rejection.jobs, sentence_of(rejection));
  return lines;
}

/// Every other one has the policies that read attributes by name, and every third has a partition.
PoolText pool_for(std::uint32_t seed) {
  PoolText text = random_pool(seed, 24);
  if (seed % 3 == 0) {
    text.config +=
        "PARLEY_POLICY_VERSION = 1\nPARLEY_PARTITIONS = p\nPARLEY_PARTITION_p = Load < 3\n"
        "p.GROUP_ACCEPT_SURPLUS = true\np.SLOT_WEIGHT = Cpus + Load\n"
        "p.NEGOTIATOR_PRE_JOB_RANK = TARGET.Minutes * Load\np.NEGOTIATOR_JOB_CONSTRAINT = Barred =!= true\n";
    text.jobs += jobs(89, 3, "dee", "Barred = true");
  }
  if (seed % 2 != 0) return text;
  text.config +=
      "PARLEY_POLICY_VERSION = 1\nPARLEY_SPREAD_KEYS = Site\nPARLEY_RESERVATION_DELAY = 0\n"
      "PARLEY_RESERVATION_REQUIREMENTS = RequestCpus > 1 && Patient\n";
  text.jobs += jobs(90, 6, "dee", R"(SpreadSet = "s"; SpreadBy = { [Key="Site";Hard=true] })") +
               jobs(91, 2, "gus", "RequestCpus = 4; Patient = true") +
               jobs(92, 4, "hal", "AllowedJobDuration = 5");
  return text;
}

TEST(Projection, OfSlotsChangesNoMatchReasonOrFigure) {
  std::size_t attributes_left_out = 0;
  for (std::uint32_t seed = 0; seed < scaled(150); ++seed) {
    PoolText text = pool_for(seed);
    text.config += "NEGOTIATOR_CONSIDER_PREEMPTION = false\n";
    TestPool pool{text};
    const cycle::Outcome whole = pool.dry_run();
    const auto expected = matches_and_reasons(pool, whole);

    pool::SlotProjection projection;
    pool::LiveSlots slots;
    for (const cycle::AdvertisedSlot& slot : pool.snapshot.slots) slots.emplace_back().wire.ad = slot.ad;
    projection.learn(pool.snapshot, pool.settings, pool::SlotProjection::read_by(slots));
    const auto& names_for =
        pool.expressions.parse(projection.expression(pool.settings), classad::Syntax::old_strings);
    classad::Evaluator evaluator;
    for (cycle::AdvertisedSlot& slot : pool.snapshot.slots) {
      const std::string names{evaluator.evaluate(names_for, slot.ad).text().value()};
      if (names.empty()) continue;
      const classad::Ad part = projected(slot.ad, names, pool.arena);
      attributes_left_out += slot.ad.layout().names().size() - part.layout().names().size();
      slot.ad = part;
    }

    const cycle::Outcome partial = pool.dry_run();
    ASSERT_EQ(matches_and_reasons(pool, partial), expected) << "seed " << seed;
    ASSERT_EQ(partial.groups, whole.groups) << "seed " << seed;
    ASSERT_EQ(partial.partitions, whole.partitions) << "seed " << seed;
  }
  EXPECT_GT(attributes_left_out, scaled(300)) << "the projection must leave something out";
}

std::string significant_attributes(const PoolText& text, const cycle::CycleSettings& settings) {
  pool::LineCache cache;
  classad::Arena arena;
  pool::AdReceiver receiver{cache, arena};
  pool::LiveSlots slots;
  std::istringstream lines{text.slots};
  for (std::string line; std::getline(lines, line);) {
    line.empty() ? slots.push_back({.wire = receiver.finish().ad}) : receiver.add(line);
  }
  return fmt::format(
      "{}",
      fmt::join(pool::SignificantAttributes{config::Configuration::parse("")}.of(slots, settings), " "));
}

TEST(Projection, OfJobsChangesNoMatchReasonOrFigure) {
  std::size_t attributes_left_out = 0;
  for (std::uint32_t seed = 0; seed < scaled(150); ++seed) {
    const PoolText text = pool_for(seed);
    // No list can hold a name that a slot computes, so HTCondor misses those too.
    if (text.slots.find("eval(") != std::string::npos || text.slots.find("TARGET[") != std::string::npos)
      continue;
    TestPool pool{text};
    const cycle::Outcome whole = pool.dry_run();
    const auto expected = matches_and_reasons(pool, whole);

    // The Requirements of some random jobs reach their own Target and Load without naming them.
    const std::string names = "Requirements Rank Target Load " + significant_attributes(text, pool.settings);
    for (cycle::Queue& queue : pool.snapshot.queues) {
      for (cycle::ResourceRequest& request : queue.requests) {
        const classad::Ad part = projected(request.ad, names, pool.arena);
        attributes_left_out += request.ad.layout().names().size() - part.layout().names().size();
        request.ad = part;
      }
    }

    const cycle::Outcome partial = pool.dry_run();
    ASSERT_EQ(matches_and_reasons(pool, partial), expected) << "seed " << seed;
    ASSERT_EQ(partial.groups, whole.groups) << "seed " << seed;
    ASSERT_EQ(partial.partitions, whole.partitions) << "seed " << seed;
  }
  EXPECT_GT(attributes_left_out, scaled(300)) << "the projection must leave something out";
}

}  // namespace
}  // namespace parley::test
