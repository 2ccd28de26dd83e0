#include "negotiator/cycle/why/mismatches.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "negotiator/cycle/model/wording.hpp"

namespace parley::cycle {
namespace {

constexpr std::size_t kMaxJobClauses = 100;
constexpr std::size_t kMaxStepsPerClause = 4;
constexpr std::size_t kMaxSlotSteps = 8;
constexpr std::size_t kMaxObstacles = 6;

/// What the cause is about. The job's and the slot's tests of one request are about the same.
std::string topic_of(const Cause& cause, const std::string& text, const AttributesRead& read) {
  if (cause.kind == Cause::Kind::device || read.of_job.empty()) return text;
  std::set<std::string_view, ascii::ILess> names;
  for (const classad::Name& name : read.of_job) {
    if (name != attr::kRequireGpus) names.insert(name.spelling());
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace

Mismatches::Mismatches(JobProbe& probe, SlotList slots) : probe_{probe}, slots_{std::move(slots)} {
  std::map<Cause, std::size_t> by_place;
  std::map<std::pair<std::optional<std::size_t>, std::string>, std::size_t> by_text;
  std::map<std::vector<std::size_t>, SlotList> by_causes;
  for (const match::Slot* slot : slots_) {
    std::vector<std::size_t> ids;
    for (const Cause& cause : causes_of(probe_, *slot, probe_.job())) {
      const auto [place, is_new] = by_place.try_emplace(cause);
      if (is_new) {
        Known known = describe(cause, *slot);
        place->second =
            by_text.try_emplace({cause.job_clause, ascii::lower(known.text)}, known_.size()).first->second;
        if (place->second == known_.size()) known_.push_back(std::move(known));
      }
      if (std::ranges::count(ids, place->second) == 0) ids.push_back(place->second);
    }
    if (!ids.empty()) by_causes[std::move(ids)].push_back(slot);
  }
  for (auto& [causes, members] : by_causes) groups_.push_back({causes, std::move(members)});
  std::ranges::sort(groups_, [](const Group& a, const Group& b) {
    return std::tuple{a.causes.size(), b.slots.size(), a.causes} <
           std::tuple{b.causes.size(), a.slots.size(), b.causes};
  });
}

Mismatches::Known Mismatches::describe(const Cause& cause, const match::Slot& slot) {
  Known known{cause, text_of(cause, probe_), attributes_read(cause, probe_, slot, slots_), ""};
  if (cause.kind == Cause::Kind::clause && cause.term.expr->constant)
    known.text = fmt::format("{} = {}", cause.within, text_of(*cause.term.expr));
  known.topic = ascii::lower(topic_of(cause, known.text, known.read));
  return known;
}

Mismatches::Groups Mismatches::all_groups() const {
  Groups groups;
  for (const Group& group : groups_) groups.push_back(&group);
  return groups;
}

std::optional<std::size_t> Mismatches::worst(const Groups& groups, const auto& counts) const {
  std::vector<std::size_t> slots(known_.size());
  for (const Group* group : groups) {
    for (const std::size_t id : group->causes) slots[id] += counts(id) ? group->slots.size() : 0;
  }
  const auto most = std::ranges::max_element(slots);
  return most != slots.end() && *most > 0 ? std::optional<std::size_t>{most - slots.begin()} : std::nullopt;
}

SlotList Mismatches::take(Groups& groups, const auto& counts) const {
  SlotList slots;
  std::erase_if(groups, [&](const Group* group) {
    if (std::ranges::none_of(group->causes, counts)) return false;
    slots.insert(slots.end(), group->slots.begin(), group->slots.end());
    return true;
  });
  return slots;
}

void Mismatches::add_steps(std::vector<FunnelStep>& funnel) {
  Groups left = all_groups();
  const auto add = [&](std::string_view stage, std::string text, std::size_t lost, std::string facts = "") {
    funnel.push_back({stage, std::move(text), funnel.back().slots - lost, std::move(facts)});
  };
  // Returns whether any of those causes rules out a slot that is left.
  const auto add_causes = [&](std::string_view stage, std::size_t max, const std::string& rest,
                              const auto& counts) {
    const std::size_t before = funnel.size();
    for (auto id = worst(left, counts); id && funnel.size() < before + max; id = worst(left, counts)) {
      const auto& [cause, text, read, topic] = known_[*id];
      const SlotList lost = take(left, [&](std::size_t each) { return each == *id; });
      const bool is_named = cause.kind == Cause::Kind::shortage || cause.term.expr->constant ||
                            cause.within == attr::kRequirements.spelling();
      add(stage, is_named ? text : fmt::format("{}: {}", cause.within, text), lost.size(),
          facts_of(cause, read, probe_, lost));
    }
    if (const SlotList lost = take(left, counts); !lost.empty()) add(stage, rest, lost.size());
    return funnel.size() > before;
  };

  const std::vector<match::Clause> clauses = match::clauses_of(probe_.job());
  for (std::size_t i = 0; i < std::min(clauses.size(), kMaxJobClauses); ++i) {
    const std::string whole = text_of(*clauses[i].expr);
    if (whole == "true") continue;
    if (!add_causes("job", kMaxStepsPerClause, whole,
                    [&](std::size_t id) { return known_[id].cause.job_clause == i; }))
      add("job", whole, 0);
  }
  add_causes("job", 0, "its other clauses",
             [&](std::size_t id) { return known_[id].cause.job_clause.has_value(); });
  if (!add_causes("slot", kMaxSlotSteps, "their other clauses", [](std::size_t) { return true; }))
    add("slot", "their own Requirements", 0);
}

std::vector<Obstacle> Mismatches::obstacles() {
  std::vector<std::string> topics;
  for (Groups left = all_groups(); !left.empty() && topics.size() < kMaxObstacles / 2;) {
    std::map<std::string_view, std::size_t> slots;
    for (const Group* group : left) {
      std::set<std::string_view> seen;
      for (const std::size_t id : group->causes)
        slots[known_[id].topic] += seen.insert(known_[id].topic).second ? group->slots.size() : 0;
    }
    const std::string& topic = topics.emplace_back(
        std::ranges::max_element(known_, {}, [&](const Known& each) { return slots[each.topic]; })->topic);
    std::ignore = take(left, [&](std::size_t id) { return known_[id].topic == topic; });
  }
  if (!groups_.empty()) {
    for (const std::size_t id : groups_.front().causes) {
      if (topics.size() < kMaxObstacles && std::ranges::count(topics, known_[id].topic) == 0)
        topics.push_back(known_[id].topic);
    }
  }
  // Every GPU job fails on the slots that have no GPUs, so its user wants to hear of the others first.
  const auto is_about_devices = [&](const std::string& topic) {
    return std::ranges::find(known_, topic, &Known::topic)->cause.kind == Cause::Kind::device;
  };
  const auto device = std::ranges::find_if(topics, is_about_devices);
  if (device != topics.end() && topics.front() == "requestgpus")
    std::rotate(topics.begin(), device, device + 1);
  std::vector<Obstacle> obstacles;
  obstacles.reserve(topics.size());
  for (const std::string& topic : topics) obstacles.push_back(obstacle_of(topic));
  return obstacles;
}

Obstacle Mismatches::obstacle_of(const std::string& topic) {
  const auto is_on_topic = [&](std::size_t id) { return known_[id].topic == topic; };
  Groups groups = all_groups();
  const std::size_t example = worst(groups, is_on_topic).value();
  const SlotList alike = take(groups, [&](std::size_t id) { return id == example; });
  const std::size_t count = alike.size() + take(groups, is_on_topic).size();

  const Known& known = known_[example];
  std::string_view verb = count == 1 ? "requires" : "require";
  if (known.cause.kind == Cause::Kind::shortage) {
    verb = count == 1 ? "does not have" : "do not have";
  } else if (known.cause.term.written_in == match::Side::job) {
    verb = count == 1 ? "fails the job's" : "fail the job's";
  } else if (known.cause.term.expr->constant) {
    verb = count == 1 ? "has" : "have";
  }
  const std::string facts = facts_of(known.cause, known.read, probe_, alike);
  return {code_of(Reason::never_fits),
          known.text,
          fmt::format("{} {} {}{}{}", count_text(count, "slot"), verb, known.text,
                      count > alike.size() ? " or the like" : "", facts.empty() ? "" : " (" + facts + ")"),
          {{"slots", count}}};
}

SlotList Mismatches::nearest_slots(std::size_t max) const {
  SlotList slots;
  for (const Group& group : groups_ | std::views::take(max)) slots.push_back(group.slots.front());
  return slots;
}

}  // namespace parley::cycle
