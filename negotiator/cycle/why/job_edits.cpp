#include "negotiator/cycle/why/job_edits.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "classad/print.hpp"
#include "negotiator/cycle/why/attribute_edits.hpp"

namespace parley::cycle {
namespace {

using classad::Ad;
using Changes = std::vector<Change>;

constexpr std::size_t kMaxEdits = 4;
constexpr std::size_t kMaxSlotsMended = 12;
constexpr std::size_t kMaxAttributeChanges = 4;
/// A double holds every integer up to here.
constexpr double kLargestRequest = 1e15;

/// How much of one resource the job requests, and how little it could.
struct Wanted {
  classad::Name request;
  double amount;
  std::int64_t least;
};

class EditSearch {
 public:
  EditSearch(JobProbe& probe, const SlotList& slots, const SlotList& pool)
      : probe_{probe}, slots_{slots}, pool_{pool} {
    const Amounts amounts = probe.request(probe.job());
    for (std::size_t i = 0; i < amounts.size(); ++i) {
      const classad::Name& request = probe.resources().list()[i].request;
      const double least = std::max(1.0, for_setup(request));
      const double amount = std::min(amounts[i], kLargestRequest);
      if (amount > least) wanted_.push_back({request, amount, static_cast<std::int64_t>(std::ceil(least))});
    }
  }

  /// Finds how the job with these changes fits a slot: as it is, or else with smaller requests.
  void complete(const Changes& changes) {
    if (!tried_.insert(changes).second) return;
    if (const std::size_t fits = fitting(slots_, changes).size(); fits > 0) return add(changes, 0, fits);
    const std::size_t before = edits_.size();
    for (const Wanted& wanted : wanted_) lower(changes, {&wanted, 1});
    if (edits_.size() == before && wanted_.size() > 1) lower(changes, wanted_);
  }

  /// Changes attributes for as long as that leaves the job fewer causes to be kept off the slot.
  Changes mend(const match::Slot& slot) {
    Changes changes;
    while (changes.size() < kMaxAttributeChanges) {
      const auto next = next_change(slot, changes);
      if (!next) break;
      std::erase_if(changes, [&](const Change& earlier) { return earlier.subject == next->subject; });
      changes.push_back(*next);
    }
    return changes;
  }

  std::vector<JobEdit> smallest() && {
    std::vector<JobEdit> edits;
    for (auto& [size, edit] : edits_) {
      const auto does_with_less = [&](const JobEdit& earlier) {
        return includes(edit.changes, earlier.changes);
      };
      if (edits.size() < kMaxEdits && std::ranges::none_of(edits, does_with_less))
        edits.push_back(std::move(edit));
    }
    return edits;
  }

 private:
  /// A set-up request raises the request again.
  double for_setup(const classad::Name& request) {
    double amount = 0;
    for (const std::string_view prefix : probe_.settings().needs.request_prefixes) {
      const std::string name = std::string{prefix}.append(request.spelling());
      classad::Evaluator evaluator;
      amount = std::max(amount, AdReader{probe_.job(), evaluator}.number(classad::Name{name}).value_or(0));
    }
    return amount;
  }

  SlotList fitting(SlotList slots, const Changes& changes) {
    JobEditor editor;
    return probe_.fitting(std::move(slots), editor.edited(probe_.job(), changes));
  }

  std::optional<Change> next_change(const match::Slot& slot, const Changes& so_far) {
    JobEditor editor;
    const Ad& job = editor.edited(probe_.job(), so_far);
    const std::vector<Cause> causes = causes_of(probe_, slot, job);
    const auto helps = [&](const Change& change) {
      JobEditor trial;
      return causes_of(probe_, slot, trial.edited(job, {&change, 1})).size() < causes.size();
    };
    for (const Cause& cause : causes | std::views::take(2 * kMaxAttributeChanges)) {
      for (const Change& change : attribute_edits(cause, probe_, job, slot, pool_)) {
        if (helps(change)) return nearest_to_present(change, job, helps);
      }
    }
    return std::nullopt;
  }

  /// A number need not go further from what the job has than helps.
  static Change nearest_to_present(Change change, const Ad& job, const auto& helps) {
    if (change.kind != Change::Kind::number) return change;
    std::int64_t enough = change.amount;
    for (std::int64_t too_little = literal_integer(job, change.subject).value();
         std::abs(enough - too_little) > 1;) {
      change.amount = std::midpoint(enough, too_little);
      (helps(change) ? enough : too_little) = change.amount;
    }
    change.amount = enough;
    return change;
  }

  /// Starts with the least of each request, and raises one after another as far as still fits a slot.
  void lower(Changes changes, std::span<const Wanted> requests) {
    const std::size_t first = changes.size();
    for (const Wanted& wanted : requests)
      changes.push_back({Change::Kind::request, std::string{wanted.request.spelling()}, wanted.least});
    SlotList slots = fitting(slots_, changes);
    if (slots.empty()) return;
    double fall = 0;
    for (std::size_t place = first; const Wanted& wanted : requests) {
      std::int64_t fits = wanted.least;
      for (auto too_much = static_cast<std::int64_t>(wanted.amount) + 1; too_much - fits > 1;) {
        const std::int64_t middle = changes[place].amount = fits + ((too_much - fits) / 2);
        SlotList fewer = fitting(slots, changes);
        (fewer.empty() ? too_much : fits) = middle;
        if (!fewer.empty()) slots = std::move(fewer);
      }
      changes[place].amount = fits;
      fall += 1 - (static_cast<double>(fits) / wanted.amount);
      if (static_cast<double>(fits) < wanted.amount) {
        ++place;
      } else {
        changes.erase(changes.begin() + static_cast<std::ptrdiff_t>(place));
      }
    }
    if (changes.size() > first)
      add(changes, fall - static_cast<double>(changes.size() - first), fitting(slots_, changes).size());
  }

  /// A change counts as 1, but a request's only as the fraction that it falls by.
  void add(const Changes& changes, double discount, std::size_t slots) {
    if (changes.empty()) return;
    edits_.emplace(std::pair{static_cast<double>(changes.size()) + discount, SIZE_MAX - slots},
                   JobEdit{changes, slots});
  }

  JobProbe& probe_;
  const SlotList& slots_;
  const SlotList& pool_;
  std::vector<Wanted> wanted_;
  std::set<Changes> tried_;
  /// The smallest first, and then the widest.
  std::multimap<std::pair<double, std::size_t>, JobEdit> edits_;
};

}  // namespace

std::vector<JobEdit> job_edits(JobProbe& probe, const SlotList& slots, const SlotList& pool,
                               const Mismatches& mismatches) {
  EditSearch search{probe, slots, pool};
  search.complete({});
  for (const match::Slot* slot : mismatches.nearest_slots(kMaxSlotsMended)) {
    Changes changes = search.mend(*slot);
    search.complete(changes);
    // A value may open one site, where having none would open all.
    if (changes.empty() || changes.front().drops ||
        !probe.job().defines(classad::Name{changes.front().subject}))
      continue;
    changes.front() = removal_of(changes.front().subject);
    search.complete(changes);
  }
  return std::move(search).smallest();
}

bool includes(std::span<const Change> changes, std::span<const Change> fewer) {
  const auto gist = [](const Change& change) {
    return std::tuple{change.kind, change.subject, change.drops ? change.words : "", change.resource,
                      change.partition};
  };
  return std::ranges::all_of(
      fewer, [&](const Change& each) { return std::ranges::count(changes, gist(each), gist) > 0; });
}

const Ad& JobEditor::edited(const Ad& job, std::span<const Change> changes) {
  classad::AdBuilder layer{arena_};
  for (const Change& change : changes) {
    if (change.kind == Change::Kind::request || change.kind == Change::Kind::number)
      layer.set(change.subject, classad::Value::integer(change.amount));
    if (change.kind == Change::Kind::attribute)
      layer.set(change.subject, expressions_.parse(change.expression, classad::Syntax::new_strings));
  }
  return arena_.make<Ad>(layer.build(&job));
}

Ad JobEditor::flattened(const Ad& job) {
  const std::vector<classad::Name> names = classad::names_of(job);
  const auto definitions = arena_.array<const classad::Expr*>(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Ad* layer = &job;
    while (layer->layout().position(names[i]) == classad::Layout::kAbsent) layer = layer->base();
    definitions[i] = &layer->stored_at(layer->layout().position(names[i]));
  }
  return {classad::Layout::make(arena_, names), definitions.data()};
}

}  // namespace parley::cycle
