#include "negotiator/daemon/file_negotiator.hpp"

#include <fmt/core.h>

#include <ctime>
#include <stdexcept>
#include <utility>

#include "negotiator/daemon/storage/cycle_storage.hpp"
#include "negotiator/pool/files/file_pool.hpp"
#include "negotiator/pool/run_cycle.hpp"
#include "negotiator/process/replace_file.hpp"
#include "negotiator/settings/files.hpp"

namespace parley::daemon {
namespace {

namespace fs = std::filesystem;

class FileNegotiator final : public Negotiator {
 public:
  FileNegotiator(const config::Configuration& configuration, fs::path database, StoreRegistry& stores)
      : files_{settings::read_pool_files(configuration)},
        interval_{configuration.integer("NEGOTIATOR_INTERVAL")},
        settings_{configuration},
        database_{std::move(database)},
        storage_{configuration, database_, stores} {}

  std::string description() const override {
    return fmt::format(
        "a cycle every {} s over {} and {}; usage in {}; {}", interval_.count(), files_.slots.string(),
        files_.jobs.string(), database_.string(),
        files_.matches ? "matches in " + files_.matches->string() : "PARLEY_MATCHES_FILE is not set");
  }

  // NEGOTIATOR_MIN_INTERVAL and NEGOTIATOR_CYCLE_DELAY give a live pool's ads time to show the new claims.
  // Files need no such wait.
  CycleIntervals intervals() const override { return {.interval = interval_}; }

  CycleReport run_cycle() override {
    CycleReport report =
        storage_.run_and_store([this](accounting::BufferedStore& store) { return negotiate(store); });
    publish(report);
    return report;
  }

 private:
  cycle::Report negotiate(accounting::BufferedStore& store) const try {
    const pool::FileInputs inputs{.slots = files_.slots,
                                  .jobs = files_.jobs,
                                  .priorities = files_.priorities,
                                  .matches = files_.matches,
                                  .now = std::time(nullptr),
                                  .refuse_unterminated = true};
    pool::FilePool source{inputs};
    pool::StoredAccounts accounts{store};
    return pool::run_cycle(source, accounts, settings_, pool::Reasons::after_delivery);
  } catch (const std::exception& error) {
    throw std::runtime_error{fmt::format("cycle skipped: {}", error.what())};
  }

  void publish(const CycleReport& report) const try {
    if (files_.matches) replace_file(*files_.matches, to_json(*report.details));
  } catch (const std::exception& error) {
    throw std::runtime_error{fmt::format("cycle {} but not published: {}",
                                         report.storage_problem.empty() ? "stored" : "run", error.what())};
  }

  settings::PoolFiles files_;
  std::chrono::seconds interval_;
  cycle::CycleSettings settings_;
  fs::path database_;
  CycleStorage storage_;  ///< It is declared last, so that bad settings create no database.
};

}  // namespace

std::unique_ptr<Negotiator> make_file_negotiator(const config::Configuration& configuration,
                                                 const fs::path& database, StoreRegistry& stores) {
  return std::make_unique<FileNegotiator>(configuration, database, stores);
}

}  // namespace parley::daemon
