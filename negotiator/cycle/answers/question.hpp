#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "classad/ascii.hpp"

namespace parley::cycle {

/// What `parley why` was asked.
struct Question {
  enum class About : std::uint8_t { idle_jobs, job, group, submitter, pool };

  About about = About::idle_jobs;
  std::string subject{};  ///< The job, group or submitter, as it was typed.
};

/// "ada" and "Ada@example.org" can both mean physics.ada@example.org.
[[nodiscard]] inline bool may_mean(std::string_view typed, std::string_view name) {
  if (typed.find('@') == std::string_view::npos) name = name.substr(0, name.rfind('@'));
  if (name.size() > typed.size() && name[name.size() - typed.size() - 1] == '.')
    name.remove_prefix(name.size() - typed.size());
  return ascii::iequals(typed, name);
}

/// By Question::About, as they go over the wire.
inline constexpr std::array<std::string_view, 5> kQuestionNames{"idle_jobs", "job", "group", "submitter",
                                                                "pool"};

/// What the daemon's reply holds. The numbers go over the wire.
enum class Reply : std::uint8_t { answer, refusal, not_ready };

}  // namespace parley::cycle
