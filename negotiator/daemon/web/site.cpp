#include "negotiator/daemon/web/site.hpp"

#include <utility>

#include "negotiator/cycle/report/report.hpp"
#include "negotiator/daemon/web/layout.hpp"
#include "negotiator/daemon/web/overview.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::web {
namespace {

constexpr std::string_view kNoCycle = "No cycle has succeeded since parleyd started.";

Html message(std::string_view title, std::string_view text) {
  return card(title, Html{"<p>{}</p>", text});
}

}  // namespace

void Site::reconfigure(SiteSettings settings) {
  const std::scoped_lock lock{view_mutex_};
  view_.settings = std::move(settings);
}

void Site::show(std::shared_ptr<const cycle::Report> report, const cycle::CycleCounts& counts) {
  const std::scoped_lock lock{view_mutex_};
  view_.report.swap(report);
  view_.counts = counts;
}

void Site::show(const cycle::CycleCounts& counts) {
  const std::scoped_lock lock{view_mutex_};
  view_.counts = counts;
}

Response Site::respond(const Request& request) {
  static constexpr std::pair<std::string_view, Response (Site::*)(const Request&, const View&)> kRoutes[] = {
      {"/", &Site::front_page},
      {"/why", &Site::why_page},
      {"/healthz", &Site::health_text},
      {"/metrics", &Site::metrics},
  };
  std::unique_lock lock{view_mutex_};
  const View view = view_;
  lock.unlock();
  for (const auto& [path, route] : kRoutes) {
    if (path == request.path) return (this->*route)(request, view);
  }
  return {404, "no such page\n"};
}

PageHeader Site::header_of(const View& view) const {
  return {view.settings.pool, view.report ? view.report->now : 0,
          health_.problems(std::chrono::steady_clock::now())};
}

Response Site::front_page(const Request& request, const View& view) {
  if (!view.report) return page(200, header_of(view), message("Nothing to show yet", kNoCycle));
  const std::scoped_lock lock{history_mutex_};
  if (history_report_.lock() != view.report || !history_->failure.empty()) {
    history_ = std::make_shared<const History>(read_history(view.settings.database, view.report->now));
    history_report_ = view.report;
  }
  return page(200, header_of(view), overview(*view.report, *history_, request.parameter("groups") == "list"));
}

Response Site::why_page(const Request& request, const View& view) {
  PageHeader header = header_of(view);
  header.question = request.parameter("job");
  auto job = cycle::JobId::parse(header.question);
  if (!job) return page(400, header, message("Not a job id", "Name a job as 12.3 or SCHEDD#12.3."));
  if (view.report) job = narrowed(*job, *view.report);
  const std::string title = "Job " + job->text();
  if (!view.report) return page(503, header, message(title, kNoCycle));

  Html cards;
  try {
    for (const JobAnswer& answer : answers_about(*job, *view.report, view.settings.find_job))
      cards += answer_card(*job, answer);
  } catch (const std::exception& error) {
    return page(502, header, message(title, fmt::format("Cannot look the job up: {}", error.what())));
  }
  if (!cards.text().empty()) return page(200, header, cards);
  return page(404, header,
              message(title, view.settings.find_job ? "No schedd of the last cycle has this job."
                                                    : "It was not among the idle jobs of the last cycle."));
}

Response Site::health_text(const Request& /*request*/, const View& view) {
  std::string causes;
  for (const std::string& problem : header_of(view).problems) causes += printable(problem) + "\n";
  if (!causes.empty()) return {503, causes};
  return {200, view.report ? "ok\n" : "ok, in the first cycle\n"};
}

Response Site::metrics(const Request& /*request*/, const View& view) {
  return {200, metrics_text(view.report.get(), view.counts), "text/plain; version=0.0.4; charset=utf-8"};
}

}  // namespace parley::web
