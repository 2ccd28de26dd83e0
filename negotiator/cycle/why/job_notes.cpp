#include "negotiator/cycle/why/job_notes.hpp"

#include <algorithm>

#include "negotiator/cycle/model/wording.hpp"
#include "negotiator/cycle/why/cause_text.hpp"

namespace parley::cycle {

std::vector<std::string> notes_on_ad(JobProbe& probe, std::int64_t now) {
  const auto written = [&](const classad::Name& name) {
    const classad::Expr* definition = probe.job().find(name);
    return definition != nullptr ? definition->as<classad::Literal>() : nullptr;
  };
  std::vector<std::string> notes;
  for (const match::Resource& resource : probe.resources().list()) {
    if (const auto* request = written(resource.request); request != nullptr && request->value.text())
      notes.push_back(fmt::format("{} is the text {}, but it must be a number, without quotes",
                                  resource.request.spelling(), text_of(*request)));
  }
  const auto* deferral = written(classad::Name{"DeferralTime"});
  const double wait =
      deferral != nullptr ? deferral->value.number().value_or(0) - static_cast<double>(now) : 0;
  if (wait > 0)
    notes.push_back(fmt::format(
        "The job's DeferralTime is {} s away, and it takes no slot until shortly before", figure_text(wait)));
  return notes;
}

std::optional<std::string> note_on_orphans(const DecidedCycle& cycle, const SlotList& slots) {
  const auto orphans = std::ranges::count_if(slots, [&](const match::Slot* slot) {
    return cycle.parts.table.read(cycle.prospects.source_of(*slot)).is_dynamic();
  });
  if (orphans == 0) return std::nullopt;
  return fmt::format(
      "The ads lack the parents of {}, so it is not known what their machines "
      "have in all; each is judged by its own size",
      count_text(orphans, "dynamic slot"));
}

}  // namespace parley::cycle
