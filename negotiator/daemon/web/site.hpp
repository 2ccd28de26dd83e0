#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string>

#include "accounting/groups/group_tree.hpp"
#include "negotiator/cycle/report/metrics.hpp"
#include "negotiator/daemon/web/health.hpp"
#include "negotiator/daemon/web/http_server.hpp"
#include "negotiator/daemon/web/own_names.hpp"
#include "negotiator/daemon/web/shown_cycle.hpp"

namespace parley::web {

struct SiteSettings {
  std::string pool{};
  std::filesystem::path database{};
  accounting::GroupTree groups{};
  OwnNames names{};
};

/// Answers the requests from the latest cycle. Any thread may use it, and a slow request never blocks the
/// daemon.
class Site {
 public:
  void reconfigure(SiteSettings settings);
  /// Returns the cycle that it replaces.
  std::shared_ptr<ShownCycle> show(std::shared_ptr<ShownCycle> latest);
  void set_counts(const cycle::CycleCounts& counts);
  [[nodiscard]] Health& health() { return health_; }

  [[nodiscard]] Response respond(const Request& request);

 private:
  struct View {
    std::shared_ptr<const SiteSettings> settings = std::make_shared<SiteSettings>();
    std::shared_ptr<ShownCycle> shown = std::make_shared<ShownCycle>();
    cycle::CycleCounts counts{};
  };

  Response page(const Request& request, const View& view, const Health::State& health);

  Health health_{std::chrono::steady_clock::now()};
  std::mutex view_mutex_;
  View view_;
  std::atomic<int> open_questions_ = 0;
};

}  // namespace parley::web
