#include "negotiator/daemon/web/site.hpp"

#include <openssl/evp.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>
#include <utility>

#include "negotiator/cycle/answers/answerer.hpp"
#include "negotiator/pages/layout.hpp"
#include "negotiator/pages/pages.hpp"
#include "negotiator/pool/questions/turn.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::web {
namespace {

using Route = std::pair<std::string_view, Page (*)(const Visit&)>;
constexpr Route kRoutes[] = {
    {"/", overview_page},
    {"/search", search_page},
    {"/groups", groups_page},
    {"/group", group_page},
    {"/partition", partition_page},
    {"/submitters", submitters_page},
    {"/submitter", submitter_page},
    {"/jobs", jobs_page},
    {"/reason", reason_page},
    {"/matches", matches_page},
    {"/why", job_page},
    {"/pool", pool_page},
    {"/resource", resource_page},
    {"/usage", usage_page},
};
constexpr std::string_view kCsvPath = "/usage.csv";

/// The browser is to run no script, fetch nothing, and apply no style but ours.
std::string security_policy() {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  const std::string_view style = style_sheet();
  SHA256(reinterpret_cast<const unsigned char*>(style.data()), style.size(), digest.data());
  std::array<char, 2 * digest.size()> base64{};
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(base64.data()), digest.data(), digest.size());
  return fmt::format(
      "default-src 'none'; style-src 'sha256-{}'; form-action 'self'; base-uri 'none'; "
      "frame-ancestors 'none'",
      base64.data());
}

Response health_text(const Health::State& health, bool has_cycle) {
  std::string text;
  for (const std::string& problem : health.problems) text += printable(problem) + "\n";
  if (!text.empty()) return {503, text};
  for (const std::string& warning : health.warnings) text += "ok, but " + printable(warning) + "\n";
  if (!text.empty()) return {200, text};
  return {200, has_cycle ? "ok\n" : "ok, in the first cycle\n"};
}

/// The database is read once for each cycle, unless that fails.
std::shared_ptr<const LastCycle> arranged(ShownCycle& shown, const SiteSettings& settings,
                                          std::int64_t interval) {
  const std::scoped_lock lock{shown.mutex};
  if (!shown.arranged || !shown.arranged->failure.empty())
    shown.arranged =
        std::make_shared<LastCycle>(shown.report, Surroundings{settings.database, settings.groups, interval});
  return shown.arranged;
}

/// Counts a request that can take seconds, for as long as it lasts, and lets the cycles go before it.
class SlowRequest {
 public:
  /// Throws Refusal if too many are open.
  explicit SlowRequest(std::atomic<int>& open) : open_{open} {
    // This is fewer than one client's connections, so that questions which wait for a schedd leave it some.
    constexpr int kMaxOpen = 8;
    if (++open_ > kMaxOpen) {
      --open_;
      throw Refusal{503, "too many questions are open; reload in a moment"};
    }
    pool::give_way_to_cycles();
  }
  SlowRequest(const SlowRequest&) = delete;
  SlowRequest& operator=(const SlowRequest&) = delete;
  ~SlowRequest() { --open_; }

 private:
  std::atomic<int>& open_;
};

cycle::Answer ask(cycle::Answerer* answerer, const cycle::Question& question, std::atomic<int>& open) {
  if (answerer == nullptr) throw std::runtime_error{"it needs a cycle that parleyd has run since it started"};
  const SlowRequest counted{open};
  return answerer->answer(question);
}

Page message(unsigned status, std::string title, std::string_view text) {
  return {std::move(title), Html{"<section><p class='answer'>{}</p></section>", text}, status};
}

Page page_for(const Route& route, const Visit& visit, std::atomic<int>& open) try {
  std::optional<SlowRequest> counted;
  if (route.second == usage_page) counted.emplace(open);
  return route.second(visit);
} catch (const Refusal& refusal) {
  return message(refusal.status, "No answer", refusal.what());
} catch (const accounting::StoreError& error) {
  return message(503, "The database cannot be read", error.what());
}

Response response_for(const Page& made, const PageHeader& header, const Request& request) {
  if (made.redirect) return {.status = 303, .body = "", .location = made.redirect->url()};
  return {made.status, lay_out(header, request, made.title, made.content), "text/html; charset=utf-8",
          security_policy()};
}

Response csv_for(const Visit& visit, std::atomic<int>& open) try {
  const SlowRequest counted{open};
  return {.body = usage_as_csv(visit), .content_type = "text/csv; charset=utf-8", .file_name = "usage.csv"};
} catch (const Refusal& refusal) {
  return {refusal.status, printable(refusal.what()) + "\n"};
} catch (const accounting::StoreError& error) {
  return {503, printable(error.what()) + "\n"};
}

}  // namespace

void Site::reconfigure(SiteSettings settings) {
  const std::scoped_lock lock{view_mutex_};
  view_.settings = std::make_shared<const SiteSettings>(std::move(settings));
}

std::shared_ptr<ShownCycle> Site::show(std::shared_ptr<ShownCycle> latest) {
  const std::scoped_lock lock{view_mutex_};
  return std::exchange(view_.shown, std::move(latest));
}

void Site::set_counts(const cycle::CycleCounts& counts) {
  const std::scoped_lock lock{view_mutex_};
  view_.counts = counts;
}

Response Site::respond(const Request& request) {
  std::unique_lock lock{view_mutex_};
  const View view = view_;
  lock.unlock();
  const OwnNames& names = view.settings->names;
  const bool is_for_monitors = request.path == "/healthz" || request.path == "/metrics";
  if (!names.accept(request.host) && !(is_for_monitors && names.is_public())) {
    return {
        403,
        fmt::format(
            "this page does not answer under the name '{}'; if it should, add that to PARLEY_HTTP_HOSTS\n",
            printable_excerpt(request.host))};
  }
  const Health::State health = health_.state(std::chrono::steady_clock::now());
  if (!is_for_monitors) return page(request, view, health);
  const cycle::Report* report = view.shown->report.get();
  if (request.path == "/healthz") return health_text(health, report != nullptr);
  return {200, metrics_text(report, view.counts, health.figures), "text/plain; version=0.0.4; charset=utf-8"};
}

Response Site::page(const Request& request, const View& view, const Health::State& health) {
  PageHeader header{.pool = view.settings->pool, .problems = health.problems, .warnings = health.warnings};
  const Route* const route = std::ranges::find(kRoutes, request.path, &Route::first);
  if (route == std::end(kRoutes) && request.path != kCsvPath)
    return response_for(message(404, "No such page", "Search for what you want, or choose a page above."),
                        header, request);
  const auto last = arranged(*view.shown, *view.settings, health.figures.cycle_interval);
  Page made =
      message(request.path == "/" ? 200 : 503, "Nothing to show yet",
              "No cycle has succeeded since parleyd started, and none could be read from the database.");
  if (last->report) {
    header.cycle_time = last->report->now;
    if (health.is_behind) header.why_old = "no cycle has succeeded since";
    if (last->is_stored) header.why_old = "are read from the database until another cycle succeeds";
    const Visit visit{request, *last,
                      [&](const cycle::Question& question) {
                        return ask(view.shown->answerer.get(), question, open_questions_);
                      },
                      view.settings->database};
    if (request.path == kCsvPath) return csv_for(visit, open_questions_);
    made = page_for(*route, visit, open_questions_);
  }
  return response_for(made, header, request);
}

}  // namespace parley::web
