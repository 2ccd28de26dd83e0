#include "negotiator/cycle/policies/reservations/backfill.hpp"

#include <fmt/core.h>

namespace parley::cycle {

void Backfill::keep(SlotPosition slot, Amounts amounts, std::string job) {
  const ClaimForecast::Time start = forecast_.start_on(slot, amounts);
  if (is_kept(slot)) release(slot);
  if (start) starts_.insert(*start);
  kept_[slot] = {std::move(amounts), std::move(job), start};
}

void Backfill::release(SlotPosition slot) {
  const auto released = kept_.extract(slot);
  if (released && released.mapped().start) starts_.erase(starts_.find(*released.mapped().start));
  screens_.start_anew();
}

void Backfill::add_screens(const CurrentJob& job, match::Screens& screens) {
  for (std::size_t resource = 0; resource < has_screens_.size(); ++resource) {
    if (has_screens_[resource]) screens.push_back(screen_for(job, resource));
  }
}

match::Screen* Backfill::screen_for(const CurrentJob& job, std::size_t resource) {
  // Jobs that end between the same two starts are in time for the same slots.
  const ClaimForecast::Time end = forecast_.end_if_started_now(job.ad());
  const auto next_start = end ? starts_.lower_bound(*end) : starts_.end();
  const auto deadline = static_cast<std::uint64_t>(next_start != starts_.end() ? *next_start : INT64_MAX);
  const match::Resource& named = table_.resources().list()[resource];
  const match::Mentions taken{{{named.request, match::Where::own}, {named.consumption, match::Where::other}},
                              {}};
  return screens_.of(job.ad(), taken, {resource, job.takes_grants() ? 1U : 0U, deadline});
}

bool Backfill::allows(const CurrentJob& job, const Placement& placement, Penalty& /*penalty*/) {
  const match::Slot& slot = slots_[placement.candidate.slot];
  const auto found = kept_.find(table_.parents().parent_or_self(slot.source));
  if (found == kept_.end()) return true;
  const auto& [reserved, kept] = *found;

  // Without a grant or a consumption policy, the schedd could fill the rest of the slot with long jobs.
  std::optional<std::size_t> lacking = 0;
  if (job.carves(slot)) {
    const ClaimForecast::Time end = forecast_.end_if_started_now(job.ad());
    const bool is_in_time = end && kept.start && *end <= *kept.start;
    lacking = is_in_time ? std::nullopt : short_resource(reserved, placement.amounts);
  }
  if (!lacking && placement.victims.empty()) return true;
  if (!lacking) lacking = resource_from_victims(slot, placement.amounts);
  if (match::Screen* screen = lacking && !has_screens_.empty() ? screen_for(job, *lacking) : nullptr) {
    has_screens_[*lacking] = true;
    screen->bar(placement.candidate.slot);
  }
  last_refused_ = reserved;
  shorter_job_would_pass_ = job.carves(slot) && placement.victims.empty() && kept.start > table_.now();
  return false;
}

std::optional<std::size_t> Backfill::short_resource(SlotPosition slot, const Amounts& taken) const {
  const Amounts free = forecast_.free_on(slot);
  for (std::size_t i = 0; i < taken.size(); ++i) {
    if (taken[i] > 0 && free[i] - taken[i] < kept_.at(slot).amounts[i]) return i;
  }
  return std::nullopt;
}

std::optional<std::size_t> Backfill::resource_from_victims(const match::Slot& slot,
                                                           const Amounts& taken) const {
  const Amounts left = slots_.left_on(slot);
  for (std::size_t i = 0; i < taken.size(); ++i) {
    if (taken[i] > 0 && left[i] < taken[i]) return i;
  }
  return std::nullopt;
}

Rejection Backfill::last_rejection() const {
  const Kept& kept = kept_.at(last_refused_);
  const std::string name = table_.name(last_refused_);
  std::string sentence = fmt::format("{} has room, but is reserved for {}", name, kept.job);
  if (shorter_job_would_pass_)
    sentence +=
        fmt::format("; an AllowedJobDuration of {} or less would end in time", *kept.start - table_.now());
  return {.reason = Reason::reserved_for_other, .subject = name, .sentence = std::move(sentence)};
}

void Backfill::placed(const CurrentJob& job, const Placement& placement) {
  const SlotPosition slot = slots_[placement.candidate.slot].source;
  if (table_[slot].partitionable && placement.victims.empty())
    forecast_.add_claim(slot, placement.amounts, job.ad());
}

}  // namespace parley::cycle
