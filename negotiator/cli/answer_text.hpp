#pragma once

#include <string>

#include "negotiator/cycle/answers/job_answer.hpp"
#include "negotiator/cycle/answers/question.hpp"

namespace parley::cli {

/// An answer of `parley why` for a terminal.
[[nodiscard]] std::string answer_text(cycle::Question::About about, const cycle::Answer& answer);

}  // namespace parley::cli
