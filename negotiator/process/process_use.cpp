#include "negotiator/process/process_use.hpp"

#include <unistd.h>

#include <ctime>
#include <filesystem>
#include <fstream>

namespace parley {
namespace {

double seconds_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) * 1e-9);
}

std::int64_t open_sockets() {
  std::int64_t count = 0;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator{"/proc/self/fd", error}) {
    if (entry.is_socket(error)) ++count;
  }
  return count;
}

}  // namespace

ProcessUse measure_process() {
  std::int64_t image_pages = 0;
  std::int64_t resident_pages = 0;
  std::ifstream{"/proc/self/statm"} >> image_pages >> resident_pages;
  const std::int64_t page_kib = sysconf(_SC_PAGESIZE) / 1024;
  return {.cpu_seconds = seconds_on(CLOCK_PROCESS_CPUTIME_ID),
          .thread_cpu_seconds = seconds_on(CLOCK_THREAD_CPUTIME_ID),
          .image_kib = image_pages * page_kib,
          .resident_kib = resident_pages * page_kib,
          .sockets = open_sockets()};
}

}  // namespace parley
