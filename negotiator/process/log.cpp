#include "negotiator/process/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>
#include <memory>
#include <mutex>

#include "negotiator/process/printable.hpp"

namespace parley::log {
namespace {

namespace fs = std::filesystem;

spdlog::sink_ptr file_sink(const Destination& destination) {
  // Rotating renames, which must not happen to /dev/null, a pipe or a link.
  const fs::file_status status = fs::symlink_status(destination.file);
  if (destination.max_bytes == 0 || (fs::exists(status) && !fs::is_regular_file(status))) {
    return std::make_shared<spdlog::sinks::basic_file_sink_st>(destination.file);
  }
  return std::make_shared<spdlog::sinks::rotating_file_sink_st>(destination.file, destination.max_bytes,
                                                                destination.old_files);
}

spdlog::logger make_logger(const Destination& destination) {
  spdlog::logger logger{"", std::make_shared<spdlog::sinks::stderr_sink_st>()};
  if (!destination.standard_error) logger.sinks().front()->set_level(spdlog::level::critical);
  if (!destination.file.empty()) logger.sinks().push_back(file_sink(destination));
  logger.set_pattern("%Y-%m-%d %H:%M:%S.%e %l: %v");
  logger.flush_on(spdlog::level::info);
  return logger;
}

struct Log {
  std::mutex mutex;
  spdlog::logger logger = make_logger({});
};

Log& the_log() {
  static Log log;
  return log;
}

}  // namespace

struct Opened::Logger {
  spdlog::logger logger;
};

Opened::Opened() = default;

// After delegating, the destructor cleans up even if this throws.
Opened::Opened(const Destination& destination) : Opened{} {
  std::error_code unreadable;  // Opening the file reports it.
  for (fs::path path = destination.file;
       path.has_relative_path() && !fs::exists(fs::symlink_status(path, unreadable));
       path = path.parent_path())
    made_.push_back(path);
  logger_ = std::make_unique<Logger>(make_logger(destination));
}

Opened::~Opened() {
  std::error_code in_use;
  for (const fs::path& path : made_) fs::remove(path, in_use);
}

void Opened::use() && {
  made_.clear();
  const std::scoped_lock lock{the_log().mutex};
  the_log().logger = std::move(logger_->logger);
}

void write(Level level, std::string_view message) {
  constexpr std::array kLevels{spdlog::level::info, spdlog::level::warn, spdlog::level::err,
                               spdlog::level::critical};
  const std::string line = printable(message);
  const std::scoped_lock lock{the_log().mutex};
  the_log().logger.log(kLevels.at(static_cast<std::size_t>(level)), spdlog::string_view_t{line});
}

}  // namespace parley::log
