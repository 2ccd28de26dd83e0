#include "negotiator/daemon/file_negotiator.hpp"

#include <fmt/core.h>

#include <ctime>
#include <stdexcept>
#include <utility>

#include "negotiator/daemon/storage/cycle_storage.hpp"
#include "negotiator/pool/files/file_pool.hpp"
#include "negotiator/process/replace_file.hpp"

namespace parley::daemon {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const config::Configuration& configuration, std::string_view knob,
                         std::string_view problem) {
  throw InputError{configuration.place_of(knob).value_or(Place{}), fmt::format("{} {}", knob, problem)};
}

std::optional<fs::path> optional_path(const config::Configuration& configuration, std::string_view knob) {
  const std::string path = configuration.text(knob).value_or("");
  if (path == "-") refuse(configuration, knob, "must name a file, not a standard stream");
  return path.empty() ? std::nullopt : std::optional<fs::path>{path};
}

fs::path required_path(const config::Configuration& configuration, std::string_view knob) {
  if (auto path = optional_path(configuration, knob)) return *std::move(path);
  refuse(configuration, knob,
         "is not set; set both the slots file and the jobs file, or neither for a live pool");
}

pool::FileInputs read_inputs(const config::Configuration& configuration) {
  return {.slots = required_path(configuration, "PARLEY_SLOTS_FILE"),
          .jobs = required_path(configuration, "PARLEY_JOBS_FILE"),
          .priorities = optional_path(configuration, "PARLEY_PRIORITIES_FILE"),
          .refuse_unterminated = true};
}

/// Publishing replaces the file, so it must not be one that holds anything else.
std::optional<fs::path> read_matches_path(const config::Configuration& configuration) {
  constexpr std::string_view kKnob = "PARLEY_MATCHES_FILE";
  auto matches = optional_path(configuration, kKnob);
  if (!matches) return std::nullopt;
  std::error_code unreadable;  // The cycle reports what cannot be read or written.
  if (fs::exists(*matches, unreadable) && !fs::is_regular_file(*matches, unreadable)) {
    refuse(configuration, kKnob, "must name an ordinary file");
  }
  const auto resolved = [&unreadable](const fs::path& path) {
    const fs::path canonical = fs::weakly_canonical(fs::absolute(path), unreadable);
    return unreadable ? path : canonical;
  };
  for (const auto* knob :
       {"PARLEY_SLOTS_FILE", "PARLEY_JOBS_FILE", "PARLEY_PRIORITIES_FILE", "PARLEY_DATABASE_FILE"}) {
    const auto other = optional_path(configuration, knob);
    if (other && resolved(*other) == resolved(*matches)) {
      refuse(configuration, kKnob, fmt::format("would overwrite {}", knob));
    }
  }
  return matches;
}

class FileNegotiator final : public Negotiator {
 public:
  FileNegotiator(const config::Configuration& configuration, fs::path database, StoreRegistry& stores)
      : inputs_{read_inputs(configuration)},
        matches_{read_matches_path(configuration)},
        interval_{configuration.integer("NEGOTIATOR_INTERVAL")},
        settings_{configuration},
        database_{std::move(database)},
        storage_{configuration, database_, stores} {}

  std::string description() const override {
    return fmt::format("a cycle every {} s over {} and {}; usage in {}; {}", interval_.count(),
                       inputs_.slots.string(), inputs_.jobs.string(), database_.string(),
                       matches_ ? "matches in " + matches_->string() : "PARLEY_MATCHES_FILE is not set");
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
    pool::FileInputs inputs = inputs_;
    inputs.now = std::time(nullptr);
    return pool::run_file_cycle(inputs, settings_, &store);
  } catch (const std::exception& error) {
    throw std::runtime_error{fmt::format("cycle skipped: {}", error.what())};
  }

  void publish(const CycleReport& report) const try {
    if (matches_) replace_file(*matches_, to_json(*report.details));
  } catch (const std::exception& error) {
    throw std::runtime_error{fmt::format("cycle {} but not published: {}",
                                         report.storage_problem.empty() ? "stored" : "run", error.what())};
  }

  pool::FileInputs inputs_;
  std::optional<fs::path> matches_;
  std::chrono::seconds interval_;
  cycle::CycleSettings settings_;
  fs::path database_;
  CycleStorage storage_;  ///< Last, so that bad settings create no database.
};

}  // namespace

bool names_ad_files(const config::Configuration& configuration) {
  return !configuration.text("PARLEY_SLOTS_FILE").value_or("").empty() ||
         !configuration.text("PARLEY_JOBS_FILE").value_or("").empty();
}

std::unique_ptr<Negotiator> make_file_negotiator(const config::Configuration& configuration,
                                                 const fs::path& database, StoreRegistry& stores) {
  return std::make_unique<FileNegotiator>(configuration, database, stores);
}

}  // namespace parley::daemon
