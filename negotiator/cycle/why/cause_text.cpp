#include "negotiator/cycle/why/cause_text.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "classad/print.hpp"
#include "config/constant.hpp"
#include "config/spelling.hpp"
#include "negotiator/cycle/model/wording.hpp"

namespace parley::cycle {
namespace {

using classad::Name;
using match::Side;
using match::Where;

constexpr std::size_t kMaxNamesShown = 4;
constexpr std::size_t kMaxValuesShown = 3;
constexpr std::string_view kUndefined = "undefined";

std::string shortened(std::string text, std::size_t size) {
  return text.size() <= size ? text : fmt::format("{:.{}}...", text, size);
}

std::string text_of(const Term& term) {
  std::string text = cycle::text_of(*term.expr);
  if (term.must_hold) return text;
  return term.expr->kind == classad::Kind::operation ? "!(" + text + ")" : "!" + text;
}

Side side_of(const match::Mention& mention, Side written_in, const JobProbe::Pair& pair,
             const SlotList& pool) {
  if (mention.where == Where::other) return other_side(written_in);
  if (mention.where == Where::own || pair.ad(written_in).defines(mention.name)) return written_in;
  if (written_in == Side::job) return Side::slot;
  const auto has_it = [&](const match::Slot* slot) { return slot->ad.defines(mention.name); };
  return pair.job.defines(mention.name) || std::ranges::none_of(pool, has_it) ? Side::job : Side::slot;
}

/// "no HasSingularty, only HasSingularity".
std::string missing_text(const Name& name, const classad::Ad& ad) {
  const auto nearest = likely_meant(name, ad);
  return fmt::format("no {}{}", name.spelling(), nearest ? fmt::format(", only {}", *nearest) : "");
}

std::string job_fact(const Name& name, JobProbe& probe, const match::Slot& slot) {
  const classad::Expr* definition = probe.job().find(name);
  if (definition == nullptr) return missing_text(name, probe.job());
  const classad::Value value = probe.value({slot, probe.job()}, *definition, Side::job);
  const bool tells_nothing = value.is(classad::Type::undefined) || value.is(classad::Type::error);
  return fmt::format(
      "{} = {}", name.spelling(),
      shortened(tells_nothing ? classad::to_string(*definition) : classad::to_string(value), 80));
}

/// "from 512 to 2,048", if all the values are numbers.
std::optional<std::string> range_text(const std::map<std::string, std::size_t>& values) {
  std::vector<double> numbers;
  for (const auto& [text, count] : values) {
    const auto number = config::plain_number<double>(text);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  const auto [least, most] = std::ranges::minmax(numbers);
  return fmt::format("from {} to {}", figure_text(least), figure_text(most));
}

std::string slot_fact(const Cause& cause, const Name& name, JobProbe& probe, const SlotList& slots) {
  std::map<std::string, std::size_t> values;
  for (const match::Slot* slot : slots) {
    for (std::string& value : slot_values(cause, name, probe, *slot)) ++values[std::move(value)];
  }
  const std::string_view or_none = values.erase(std::string{kUndefined}) > 0 ? " or none" : "";
  if (values.empty()) return missing_text(name, slots.front()->ad);
  if (const auto range = values.size() > 2 ? range_text(values) : std::nullopt)
    return fmt::format("{} {}{}", name.spelling(), *range, or_none);
  std::multimap<std::size_t, std::string_view, std::greater<>> by_count;
  for (const auto& [text, count] : values) by_count.emplace(count, text);
  std::vector<std::string> shown;
  for (const auto& [count, text] : by_count) {
    if (shown.size() < kMaxValuesShown) shown.push_back(shortened(std::string{text}, 60));
  }
  if (values.size() > shown.size()) shown.push_back(count_text(values.size() - shown.size(), "other value"));
  return fmt::format("{} = {}{}", name.spelling(), fmt::join(shown, " or "), or_none);
}

}  // namespace

std::optional<std::string> likely_meant(const Name& name, const classad::Ad& ad) {
  constexpr std::size_t kLettersPerSlip = 6;
  std::vector<std::string_view> names;
  for (const Name& each : classad::names_of(ad)) {
    if (each != name && !is_request(name)) names.push_back(each.spelling());
  }
  return std::optional<std::string>{config::nearest_word(
      name.spelling(), names, std::min<std::size_t>(2, name.spelling().size() / kLettersPerSlip))};
}

AttributesRead attributes_read(const Cause& cause, JobProbe& probe, const match::Slot& slot,
                               const SlotList& pool) {
  if (cause.kind == Cause::Kind::shortage) {
    const match::Resource& resource = probe.resources().list()[cause.resource];
    return {{resource.request}, {resource.name}};
  }
  AttributesRead read;
  for (const Term& term : {cause.term, cause.since}) {
    if (term.expr == nullptr) continue;
    for (const match::Mention& mention : match::mentions_of(*term.expr).names) {
      if (mention.name == attr::kCurrentTime) continue;
      auto& names = side_of(mention, term.written_in, {slot, probe.job()}, pool) == Side::job ? read.of_job
                                                                                              : read.of_slot;
      if (std::ranges::count(names, mention.name) == 0) names.push_back(mention.name);
    }
  }
  return read;
}

std::vector<std::string> slot_values(const Cause& cause, const Name& name, JobProbe& probe,
                                     const match::Slot& slot) {
  const JobProbe::Pair pair{slot, probe.job()};
  const auto text = [&](const classad::Expr* definition) {
    return definition != nullptr ? classad::to_string(probe.value(pair, *definition, Side::slot))
                                 : std::string{kUndefined};
  };
  if (cause.kind != Cause::Kind::device) return {text(slot.ad.find(name))};
  std::vector<std::string> values;
  const classad::Expr* available = slot.ad.find(Name{"AvailableGPUs"});
  const auto* devices = available != nullptr ? available->as<classad::ListExpr>() : nullptr;
  if (devices == nullptr) return values;
  for (const classad::Expr* item : devices->items) {
    const classad::Value device = probe.value(pair, *item, Side::slot);
    if (device.is(classad::Type::ad)) values.push_back(text(device.as_ad().ad->find(name)));
  }
  return values;
}

std::string text_of(const classad::Expr& expr) {
  return shortened(classad::to_string(expr), 300);
}

std::string text_of(const Cause& cause, JobProbe& probe) {
  if (cause.kind == Cause::Kind::shortage)
    return fmt::format("enough {} for the job", resource_text(probe.resources().name(cause.resource)));
  const std::string text = text_of(cause.term);
  return cause.since.expr == nullptr ? text : fmt::format("{} where {}", text, text_of(cause.since));
}

std::string facts_of(const Cause& cause, const AttributesRead& read, JobProbe& probe, const SlotList& slots) {
  std::vector<std::string> of_job;
  for (const Name& name : read.of_job | std::views::take(kMaxNamesShown))
    of_job.push_back(job_fact(name, probe, *slots.front()));
  std::vector<std::string> of_slots;
  for (const Name& name : read.of_slot | std::views::take(kMaxNamesShown))
    of_slots.push_back(slot_fact(cause, name, probe, slots));

  std::vector<std::string> facts;
  if (!of_job.empty()) facts.push_back("the job has " + list_text(of_job));
  std::string_view holder = slots.size() == 1 ? "the slot has " : "the slots have ";
  if (cause.kind == Cause::Kind::device) holder = "the GPUs have ";
  if (!of_slots.empty()) facts.push_back(std::string{holder} + list_text(of_slots));
  return fmt::format("{}", fmt::join(facts, "; "));
}

}  // namespace parley::cycle
