#pragma once

#include <cstdint>

namespace parley {

/// What this process uses of the machine.
struct ProcessUse {
  double cpu_seconds = 0;
  double thread_cpu_seconds = 0;  ///< The part of the thread that asked.
  std::int64_t image_kib = 0;
  std::int64_t resident_kib = 0;
  std::int64_t sockets = 0;
};

[[nodiscard]] ProcessUse measure_process();

}  // namespace parley
