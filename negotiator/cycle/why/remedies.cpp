#include "negotiator/cycle/why/remedies.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "negotiator/cycle/model/wording.hpp"
#include "negotiator/cycle/why/attribute_edits.hpp"

namespace parley::cycle {
namespace {

using Kind = Change::Kind;
using Levers = std::vector<Lever>;

constexpr std::size_t kMaxSuggestions = 4;
constexpr std::int64_t kAmple = 100'000'000;
constexpr std::int64_t kLargest = std::int64_t{1} << 50;

std::int64_t whole(double amount) {
  return static_cast<std::int64_t>(std::ceil(std::clamp(amount, 0.0, static_cast<double>(kLargest))));
}

bool has_amount(const Change& change) {
  return change.kind != Kind::attribute && change.kind != Kind::first_in_queue;
}

std::string text_of(const Change& change) {
  const std::string amount = figure_text(static_cast<double>(change.amount));
  switch (change.kind) {
    case Kind::number:
      return fmt::format("setting {} = {}", change.subject, change.amount);
    case Kind::request:
      return fmt::format("{} of {}", change.subject, amount);
    case Kind::first_in_queue:
      return "moving the job to the front of its queue";
    case Kind::quota:
      return fmt::format("a quota of {} for group {}{}{}", amount, change.subject,
                         change.partition.empty() ? "" : " in partition ", change.partition);
    case Kind::cap:
      return fmt::format("a cap of {} on {} for group {}", amount, change.resource, change.subject);
    case Kind::ceiling:
      return fmt::format("a ceiling of {} for {}", amount, change.subject);
    case Kind::concurrency_limit:
      return fmt::format("{}_LIMIT = {}", ascii::upper(change.subject), change.amount);
    case Kind::priority_factor:
      return fmt::format("a priority factor of {} for {}", amount, change.subject);
    default:
      return change.words;
  }
}

Suggestion suggestion_of(std::vector<Change> changes, std::string_view effect) {
  std::vector<std::string> texts;
  std::ranges::transform(changes, std::back_inserter(texts),
                         [](const Change& each) { return text_of(each); });
  return {std::move(changes),
          fmt::format("{}{} would {}", list_text(texts), texts.size() > 1 ? " together" : "", effect)};
}

Variant variant_of(const Levers& levers) {
  Variant variant;
  for (const Lever& lever : levers) variant.changes.push_back(lever.change);
  return variant;
}

Levers joined(Levers levers, const Levers& more) {
  levers.insert(levers.end(), more.begin(), more.end());
  return levers;
}

class RemedySearch {
 public:
  RemedySearch(Trials& trials, std::vector<Suggestion>& found) : trials_{trials}, found_{found} {}

  /// Returns whether the job starts with these.
  bool attempt(Levers levers) {
    if (found_.size() >= kMaxSuggestions || trials_.starts(variant_of(levers)) != true) return false;
    // More of one thing can make the job need less of another, so this goes on until nothing changes.
    for (Variant before; before != variant_of(levers);) {
      before = variant_of(levers);
      drop_needless(levers);
      for (Lever& lever : levers) {
        if (has_amount(lever.change)) tighten(levers, lever);
      }
    }
    std::vector<Change> changes = variant_of(levers).changes;
    // At the front of its queue a job may need far less, which is worth knowing.
    const auto moves = [](std::span<const Change> all) {
      return std::ranges::count(all, Kind::first_in_queue, &Change::kind);
    };
    const auto does_with_less = [&](const Suggestion& earlier) {
      return includes(changes, earlier.changes) && moves(changes) == moves(earlier.changes);
    };
    if (!trials_.ran_out() && std::ranges::none_of(found_, does_with_less))
      found_.push_back(suggestion_of(std::move(changes), "start the job"));
    return !trials_.ran_out();
  }

 private:
  void drop_needless(Levers& levers) {
    for (std::size_t i = levers.size(); i-- > 0;) {
      Levers fewer = levers;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      if (trials_.starts(variant_of(fewer)) == true) levers = std::move(fewer);
    }
  }

  /// Finds an amount that starts the job next to one that does not. The steps double from the guess until the
  /// outcome changes, and then they halve.
  void tighten(const Levers& levers, Lever& lever) {
    std::int64_t enough = lever.change.amount;
    std::int64_t too_little = lever.too_little;
    const std::int64_t more = enough > too_little ? 1 : -1;
    std::int64_t next = lever.guess;
    std::set<bool> outcomes;
    for (std::int64_t step = 1; std::abs(enough - too_little) > 1 && !trials_.ran_out();
         step = std::min(2 * step, kLargest)) {
      if (outcomes.size() > 1) next = std::midpoint(too_little, enough);
      lever.change.amount = next =
          std::clamp(next, std::min(too_little, enough) + 1, std::max(too_little, enough) - 1);
      const bool starts = trials_.starts(variant_of(levers)) == true;
      outcomes.insert(starts);
      (starts ? enough : too_little) = next;
      next += starts ? -step * more : step * more;
    }
    lever.change.amount = enough;
    lever.guess = enough - more;
  }

  Trials& trials_;
  std::vector<Suggestion>& found_;
};

Levers levers_of(const JobEdit& edit, JobProbe& probe) {
  const Amounts request = probe.request(probe.job());
  const auto resources = probe.resources().list();
  Levers levers;
  for (const Change& change : edit.changes) {
    Lever& lever = levers.emplace_back(Lever{change});
    if (change.kind == Kind::number) {
      lever.too_little = literal_integer(probe.job(), change.subject).value_or(change.amount);
      lever.guess = change.amount + (lever.too_little > change.amount ? 1 : -1);
    }
    if (change.kind != Kind::request) continue;
    const auto resource =
        std::ranges::find(resources, classad::Name{change.subject}, &match::Resource::request);
    lever.too_little = whole(request[resource - resources.begin()]);
    lever.guess = change.amount + 1;
  }
  return levers;
}

/// Few would cut memory, disk or a run time to under a tenth, only to be spared a wait.
bool is_drastic(const Lever& lever) {
  constexpr std::int64_t kManyUnits = 1000;
  return lever.too_little >= kManyUnits && lever.change.amount < lever.too_little / 10;
}

/// The sets of limits to raise: those that are named, and if shares are in play, also the other ways to a
/// larger one.
std::vector<Levers> limits_to_raise(const DecidedCycle& cycle, JobPlace job,
                                    std::span<const Rejection> held_by) {
  Levers named;
  Levers shares;
  for (const Rejection& rejection : held_by) {
    if (auto lever = lever_for(rejection, cycle, job))
      (rejection.reason == Reason::fair_share ? shares : named).push_back(*lever);
  }
  const accounting::GroupTree& tree = cycle.parts.usage.tree();
  const GroupId group = tree.group_of(cycle.pool.queues[job.queue].submitter);
  const auto in_partition =
      std::ranges::find_if(held_by, [](const Rejection& each) { return !each.partition.empty(); });
  const CycleParts& parts = in_partition != held_by.end() ? cycle.parts.named(in_partition->partition)
                                                          : *cycle.parts.in_force().back();
  const Rejection own{.reason = Reason::group_quota,
                      .subject = tree[group].name,
                      .held = parts.usage.held_by_subtree(group),
                      .cost = 1,
                      .partition = parts.partition_name()};
  const auto is_own = [&](const Lever& lever) {
    return lever.change.kind == Kind::quota && lever.change.subject == own.subject &&
           lever.change.partition == own.partition;
  };
  if (const auto quota = lever_for(own, cycle, job); quota && std::ranges::none_of(named, is_own))
    shares.push_back(*quota);

  std::vector<Levers> sets{named};
  for (const Lever& lever : shares) sets.push_back(joined(named, {lever}));
  return sets;
}

/// Says what each limit would have to be by its own figures. That means nothing for one of several quotas.
void suggest_room(const DecidedCycle& cycle, JobPlace job, std::span<const Rejection> held_by,
                  RemedySearch& search, JobExplanation& explanation) {
  const bool has_one_quota = std::ranges::count(held_by, Reason::group_quota, &Rejection::reason) == 1;
  for (const auto& [reason, subject, detail, figures, is_hidden] : explanation.obstacles) {
    const auto rejection = std::ranges::find(held_by, std::pair{reason, subject}, [](const Rejection& each) {
      return std::pair{code_of(each.reason), each.subject};
    });
    if (is_hidden || rejection == held_by.end() || rejection->reason == Reason::fair_share) continue;
    auto lever = rejection->reason != Reason::group_quota || has_one_quota ? lever_for(*rejection, cycle, job)
                                                                           : std::nullopt;
    if (!lever || static_cast<double>(lever->guess) <= rejection->limit) continue;
    lever->change.amount = lever->guess;
    // An ample limit can let other jobs take the room, where just enough starts this one.
    if (!search.attempt({*lever}))
      explanation.partial.push_back(suggestion_of({lever->change}, "have room for one more such job"));
  }
}

}  // namespace

std::optional<Lever> lever_for(const Rejection& rejection, const DecidedCycle& cycle, JobPlace job) {
  const auto raising = [&](Kind kind) {
    const bool is_cap = kind == Kind::cap;
    return Lever{{.kind = kind,
                  .subject = is_cap ? rejection.group : rejection.subject,
                  .amount = kAmple,
                  .resource = is_cap ? rejection.subject : "",
                  .partition = rejection.partition},
                 0,
                 whole(rejection.held.total + std::max(rejection.cost, rejection.least))};
  };
  switch (rejection.reason) {
    case Reason::group_quota:
      return rejection.subject != accounting::kRootName ? std::optional{raising(Kind::quota)} : std::nullopt;
    case Reason::resource_cap: {
      Lever lever = raising(Kind::cap);
      lever.change.amount = kLargest;  // Disk is counted in kilobytes.
      return lever;
    }
    case Reason::ceiling:
      return raising(Kind::ceiling);
    case Reason::concurrency_limit:
      return raising(Kind::concurrency_limit);
    case Reason::fair_share: {
      const Submitter& submitter =
          cycle.parts.usage[cycle.parts.usage.id_of(cycle.pool.queues[job.queue].submitter)];
      const std::int64_t factor = whole(submitter.factor);
      return Lever{{Kind::priority_factor, submitter.name, 1}, factor, factor - 1};
    }
    default:
      return std::nullopt;
  }
}

void suggest_remedies(const DecidedCycle& cycle, JobPlace job, Trials& trials,
                      std::span<const Rejection> held_by, std::span<const JobEdit> needed,
                      std::span<const JobEdit> optional, JobExplanation& explanation) {
  JobProbe probe{cycle.parts, {job.queue, job.request}};
  RemedySearch search{trials, explanation.suggestions};
  const std::vector<Levers> limits = limits_to_raise(cycle, job, held_by);
  std::vector<Levers> orders{{}};
  if (job.request > 0 || job.offset > 0) orders.push_back({Lever{{Kind::first_in_queue}}});
  const auto starts_with = [&](const JobEdit& edit) {
    const Levers edits = levers_of(edit, probe);
    return std::ranges::any_of(orders, [&](const Levers& order) {
      return search.attempt(joined(joined(edits, order), limits.front()));
    });
  };

  for (const JobEdit& edit : needed) {
    if (!starts_with(edit))
      explanation.partial.push_back(
          suggestion_of(edit.changes, "let the job fit " + count_text(edit.slots, "slot")));
  }
  if (held_by.front().reason != Reason::never_fits) {
    for (const Levers& order : orders) {
      for (const Levers& raised : limits) search.attempt(joined(order, raised));
    }
  }
  std::vector<const JobEdit*> last_resorts;
  for (const JobEdit& edit : optional) {
    if (needed.empty() && std::ranges::any_of(levers_of(edit, probe), is_drastic)) {
      last_resorts.push_back(&edit);
    } else {
      starts_with(edit);
    }
  }
  for (const JobEdit* edit : last_resorts) {
    if (explanation.suggestions.empty()) starts_with(*edit);
  }
  if (explanation.suggestions.empty()) suggest_room(cycle, job, held_by, search, explanation);
}

}  // namespace parley::cycle
