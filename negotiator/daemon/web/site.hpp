#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <string>

#include "negotiator/cycle/report/metrics.hpp"
#include "negotiator/daemon/web/health.hpp"
#include "negotiator/daemon/web/http_server.hpp"
#include "negotiator/daemon/web/job_answers.hpp"

namespace parley::web {

struct History;
struct PageHeader;

struct SiteSettings {
  std::string pool{};
  std::filesystem::path database{};
  JobFinder find_job{};  ///< Set only for a live pool.
};

/// Makes the pages from the latest cycle. Any thread may use it, and a slow request never blocks the daemon.
class Site {
 public:
  void reconfigure(SiteSettings settings);
  /// `report` is null while the page is not served.
  void show(std::shared_ptr<const cycle::Report> report, const cycle::CycleCounts& counts);
  void show(const cycle::CycleCounts& counts);
  [[nodiscard]] Health& health() { return health_; }

  [[nodiscard]] Response respond(const Request& request);

 private:
  struct View {
    SiteSettings settings;
    std::shared_ptr<const cycle::Report> report;  ///< Of the last cycle that succeeded.
    cycle::CycleCounts counts;
  };

  Response front_page(const Request& request, const View& view);
  Response why_page(const Request& request, const View& view);
  Response health_text(const Request& request, const View& view);
  Response metrics(const Request& request, const View& view);
  [[nodiscard]] PageHeader header_of(const View& view) const;

  Health health_{std::chrono::steady_clock::now()};
  std::mutex view_mutex_;
  View view_;
  // The database is read at most once per cycle, and only if someone looks.
  std::mutex history_mutex_;
  std::weak_ptr<const cycle::Report> history_report_;
  std::shared_ptr<const History> history_;
};

}  // namespace parley::web
