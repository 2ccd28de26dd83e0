#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace parley::cycle {

/// What `parley why` was asked.
struct Question {
  enum class About : std::uint8_t { idle_jobs, job, group, submitter, pool };

  About about = About::idle_jobs;
  std::string subject{};  ///< The job, group or submitter, as it was typed.
};

/// By Question::About, as they go over the wire.
inline constexpr std::array<std::string_view, 5> kQuestionNames{"idle_jobs", "job", "group", "submitter",
                                                                "pool"};

/// What the daemon's reply holds. The numbers go over the wire.
enum class Reply : std::uint8_t { answer, refusal, not_ready };

}  // namespace parley::cycle
