#include "negotiator/pool/live/kept_slots.hpp"

#include <algorithm>
#include <ctime>

#include <fmt/core.h>

#include "negotiator/pool/live/slot_changes.hpp"

namespace parley::pool {
namespace {

/// Queries overlap by this many seconds. That covers a step of the clock too small to be seen, and the time
/// that an ad takes from a collector that stamps and forwards it.
constexpr std::int64_t kOverlap = 3;
/// Looking for vanished slots takes one part in this many of the time.
constexpr int kListShare = 30;
/// A full fetch takes about as long as so many lists.
constexpr int kListsPerFullFetch = 6;
/// A collector gives a query a second to arrive, so it must not be huge.
constexpr std::size_t kMaxNamesAsked = 10'000;

bool can_ask_for(const SlotNames& names) {
  return names.size() <= kMaxNamesAsked && std::ranges::all_of(names, can_be_asked_for);
}

}  // namespace

cedar::Task<std::string> KeptSlots::refresh(CollectorLink& collector, const cycle::CycleSettings& settings,
                                            std::string projection, FetchPace pace) {
  SlotQueries queries{collector, settings, ++refreshes_};
  std::optional<Origin> origin;
  const bool may_save_work = pace.longest_gap.count() > 0 && !is_known_small_;
  if (may_save_work) origin = co_await find_origin(collector, queries);
  const std::optional<Origin> former = std::exchange(origin_, std::nullopt);

  std::string_view why = why_fetch_all(former, origin, projection, pace);
  std::optional<std::string> done;
  if (why.empty()) done = co_await fetch_changes(collector, queries, former->clock.second - kOverlap, pace);
  if (!done) co_await fetch_all(collector, queries, std::move(projection));
  origin_ = std::move(origin);
  is_known_small_ = slots_.size() < pace.large_pool;
  if (done) co_return *done;
  if (is_known_small_) co_return "";
  if (!may_save_work) co_return "fetched all slots";
  if (why.empty()) why = "some could not be asked for by name";
  co_return fmt::format("fetched all slots, since {}", why);
}

void KeptSlots::forget() {
  origin_.reset();
  slots_ = LiveSlots{};
  doubted_.clear();
}

cedar::Task<std::optional<KeptSlots::Origin>> KeptSlots::find_origin(CollectorLink& collector,
                                                                     const SlotQueries& queries) {
  const std::int64_t guess = origin_ ? origin_->clock.second_at(collector.now()) : std::time(nullptr);
  const std::optional<ClockReading> clock = co_await read_clock(collector, guess);
  if (!clock) co_return std::nullopt;
  try {
    std::string instance = co_await collector.instance();
    co_return Origin{std::move(instance), *clock, queries.constraint()};
  } catch (const cedar::Error&) {
    co_return std::nullopt;  // It answers queries, and a cycle needs no more.
  }
}

// Empty if the changes will do.
std::string_view KeptSlots::why_fetch_all(const std::optional<Origin>& former,
                                          const std::optional<Origin>& present, std::string_view projection,
                                          FetchPace pace) const {
  if (!present) return "the collector does not tell its time and instance";
  if (!former) return "none were kept";
  if (former->instance != present->instance) return "the collector has restarted, or is another";
  if (former->clock.is_stepped_in(present->clock)) return "the collector's clock was set";
  if (former->constraint != present->constraint) return "NEGOTIATOR_SLOT_CONSTRAINT has changed";
  if (!are_whole() && projection != projection_) return "other attributes are needed";
  if (present->clock.ended >= fetched_all_ + pace.longest_gap) return "PARLEY_FULL_FETCH_INTERVAL has passed";
  return "";
}

cedar::Task<> KeptSlots::fetch_all(CollectorLink& collector, SlotQueries& queries, std::string projection) {
  forget();
  projection_ = std::move(projection);
  fetched_all_ = collector.now();
  SlotNews news = co_await queries.fetch(nullptr, projection_);
  slots_ = std::move(news.slots);
  next_list_ = fetched_all_ + ((collector.now() - fetched_all_) * kListShare / kListsPerFullFetch);
}

cedar::Task<std::optional<std::string>> KeptSlots::fetch_changes(CollectorLink& collector,
                                                                 SlotQueries& queries, std::int64_t since,
                                                                 FetchPace pace) {
  SlotSelection wanted{since, std::exchange(doubted_, {})};
  std::optional<Listing> listing;
  if (const Time begun = collector.now(); begun >= next_list_ || begun < lists_always_until_) {
    const std::vector<ListedSlot> listed = co_await queries.list();
    listing = compare_with_list(slots_, listed, since);
    wanted.names.merge(listing->missed);
    next_list_ = begun + ((collector.now() - begun) * kListShare);
    if (listing->shows_late_ads) lists_always_until_ = begun + pace.longest_gap;
  }

  const std::string_view listed = listing ? "listed all slots, and " : "";
  std::size_t fetched = 0;
  // The second time round, it asks by name for those that the first has left in doubt.
  while (wanted.since || !wanted.names.empty()) {
    if (!can_ask_for(wanted.names)) co_return std::nullopt;
    SlotNews news = co_await queries.fetch(&wanted, projection_);
    fetched += news.slots.size();
    SlotNames doubted = apply_news(slots_, std::move(news), wanted, listing ? &*listing : nullptr);
    if (!wanted.since) break;
    wanted = {.names = std::move(doubted)};
    listing.reset();
  }
  co_return fmt::format("{}fetched {} of the slots", listed, fetched);
}

}  // namespace parley::pool
