#include "negotiator/daemon/live_negotiator.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cassert>
#include <functional>

#include "negotiator/cedar/net/task.hpp"
#include "negotiator/daemon/service/configured_attributes.hpp"
#include "negotiator/daemon/service/negotiator_ad.hpp"
#include "negotiator/pool/live/live_pool.hpp"
#include "negotiator/pool/questions/live_inquiry.hpp"

namespace parley::daemon {
namespace {

namespace fs = std::filesystem;
using std::chrono::seconds;

class LiveNegotiator final : public Negotiator {
 public:
  using MakeAnswerer = std::function<std::shared_ptr<cycle::Answerer>()>;

  LiveNegotiator(std::unique_ptr<pool::LivePool> pool, MakeAnswerer make_answerer,
                 const pool::CycleIntervals& intervals, std::string description)
      : pool_{std::move(pool)},
        make_answerer_{std::move(make_answerer)},
        intervals_{intervals},
        description_{std::move(description)} {}

  std::string description() const override { return description_; }
  pool::CycleIntervals intervals() const override { return intervals_; }
  const accounting::GroupTree& groups() const override { return pool_->settings().groups; }

  cycle::Report run_cycle(accounting::BufferedStore& store) override try {
    return pool_->run_cycle(store);
  } catch (const cedar::Error& error) {
    throw CollectorUnreachable{fmt::format("cycle skipped: {}", error.what())};
  }

  std::shared_ptr<cycle::Answerer> take_answerer() override { return make_answerer_(); }

 private:
  std::unique_ptr<pool::LivePool> pool_;
  MakeAnswerer make_answerer_;
  pool::CycleIntervals intervals_;
  std::string description_;
};

seconds statistics_window(const config::Configuration& configuration) {
  const std::int64_t own = configuration.integer("DCSTATISTICS_WINDOW_SECONDS");
  return seconds{own > 0 ? own : configuration.integer("STATISTICS_WINDOW_SECONDS")};
}

std::string own_name(const config::Configuration& configuration, const Process& process) {
  const bool is_personal = getuid() != 0 && configuration.text("USERNAME") != "condor";
  return negotiator_name(configuration, process.options.configuration.local_name, is_personal);
}

ServiceSettings read_service(const config::Configuration& configuration, const Process& process,
                             std::shared_ptr<const cedar::Security> security,
                             const cycle::CycleSettings& cycle, std::vector<Diagnostic>& warnings) {
  const std::string& local_name = process.options.configuration.local_name;
  return {
      .configuration = configuration,
      .security = std::move(security),
      .groups = cycle.groups,
      .priorities = cycle.priorities,
      .name = own_name(configuration, process),
      .machine = configuration.text("FULL_HOSTNAME").value_or(""),
      .address_file = configuration.text("NEGOTIATOR_ADDRESS_FILE").value_or(""),
      .update_interval = seconds{configuration.integer("NEGOTIATOR_UPDATE_INTERVAL")},
      .update_after_cycle = configuration.boolean("NEGOTIATOR_UPDATE_AFTER_CYCLE"),
      .advertise_accounting = configuration.boolean("NEGOTIATOR_ADVERTISE_ACCOUNTING"),
      .cycles_described = static_cast<std::size_t>(configuration.integer("NEGOTIATION_CYCLE_STATS_LENGTH")),
      .configured_attributes = configured_attributes(configuration, local_name, warnings),
      .monitor = {.window = statistics_window(configuration),
                  .interval = seconds{configuration.integer("NEGOTIATOR_INTERVAL")}},
      .keep_alive = KeepAliveTimes::read(configuration),
      .questions_per_minute = configuration.integer("PARLEY_QUESTIONS_PER_MINUTE")};
}

}  // namespace

void read_live_settings(const config::Configuration& configuration, const fs::path& database,
                        const Process& process, Settings& settings) {
  assert(process.memory != nullptr);
  const auto security = cedar::read_security(configuration, cedar::Role::daemon, process.inheritance);
  auto pool = std::make_unique<pool::LivePool>(configuration, security, process.memory,
                                               own_name(configuration, process));
  ServiceSettings service =
      read_service(configuration, process, security, pool->settings(), settings.warnings);
  const auto intervals = pool::CycleIntervals::from(configuration);
  const auto make_answerer = [configuration, security, memory = process.memory] {
    return pool::make_live_inquiry(pool::take_last_cycle(*memory), configuration, security);
  };
  settings.negotiator = std::make_shared<LiveNegotiator>(
      std::move(pool), make_answerer, intervals,
      fmt::format("{}, a cycle every {} s over the pool at {}; usage in {}", service.name,
                  intervals.interval.count(), fmt::join(configuration.list("COLLECTOR_HOST"), ", "),
                  database.string()));
  settings.page.site.pool = service.name;
  settings.service = std::move(service);
}

}  // namespace parley::daemon
