#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/configuration.hpp"
#include "negotiator/cycle/answers/job_answer.hpp"
#include "negotiator/cycle/answers/question.hpp"

namespace parley::pool {

/// Puts the question to the negotiator of the pool at COLLECTOR_HOST, with READ rights. Gives nothing if that
/// is not parleyd; and nothing but a warning if it cannot be reached, or has no cycle to answer from.
/// Throws InputError if it refuses the question, and cedar::Error if no collector answers.
[[nodiscard]] std::optional<cycle::Answer> ask_parleyd(const config::Configuration& configuration,
                                                       const cycle::Question& question,
                                                       std::vector<std::string>& warnings);

}  // namespace parley::pool
