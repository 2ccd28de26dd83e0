#include "negotiator/daemon/file_negotiator.hpp"

#include <fmt/core.h>

#include <ctime>
#include <stdexcept>
#include <utility>

#include "negotiator/pool/questions/kept_dumps.hpp"
#include "negotiator/process/replace_file.hpp"
#include "negotiator/settings/files.hpp"

namespace parley::daemon {
namespace {

namespace fs = std::filesystem;

class FileNegotiator final : public Negotiator {
 public:
  FileNegotiator(const config::Configuration& configuration, fs::path database)
      : files_{settings::read_pool_files(configuration)},
        interval_{configuration.integer("NEGOTIATOR_INTERVAL")},
        settings_{configuration},
        history_{accounting::HistoryLimits::from(configuration)},
        database_{std::move(database)} {}

  std::string description() const override {
    return fmt::format(
        "a cycle every {} s over {} and {}; usage in {}; {}", interval_.count(), files_.slots.string(),
        files_.jobs.string(), database_.string(),
        files_.matches ? "matches in " + files_.matches->string() : "PARLEY_MATCHES_FILE is not set");
  }

  // NEGOTIATOR_MIN_INTERVAL and NEGOTIATOR_CYCLE_DELAY give a live pool's ads time to show the new claims.
  // Files need no such wait.
  pool::CycleIntervals intervals() const override { return {.interval = interval_}; }
  const accounting::GroupTree& groups() const override { return settings_.groups; }

  cycle::Report run_cycle(accounting::BufferedStore& store) override try {
    const pool::FileInputs inputs{.slots = files_.slots,
                                  .jobs = files_.jobs,
                                  .priorities = files_.priorities,
                                  .matches = files_.matches,
                                  .now = std::time(nullptr),
                                  .refuse_unterminated = true};
    auto dumps = std::make_shared<pool::KeptDumps>(inputs, settings_);
    cycle::Report report = dumps->run_cycle({store, history_});
    answerer_ = std::move(dumps);
    return report;
  } catch (const std::exception& error) {
    throw std::runtime_error{fmt::format("cycle skipped: {}", error.what())};
  }

  std::shared_ptr<cycle::Answerer> take_answerer() override { return std::move(answerer_); }

  void publish(const CycleReport& report) override try {
    if (files_.matches) replace_file(*files_.matches, to_json(*report.details));
  } catch (const std::exception& error) {
    throw std::runtime_error{fmt::format("cycle {} but not published: {}",
                                         report.storage_problem.empty() ? "stored" : "run", error.what())};
  }

 private:
  settings::PoolFiles files_;
  std::chrono::seconds interval_;
  cycle::CycleSettings settings_;
  accounting::HistoryLimits history_;
  fs::path database_;
  std::shared_ptr<cycle::Answerer> answerer_;
};

}  // namespace

std::unique_ptr<Negotiator> make_file_negotiator(const config::Configuration& configuration,
                                                 const fs::path& database) {
  return std::make_unique<FileNegotiator>(configuration, database);
}

}  // namespace parley::daemon
