#pragma once

#include <string_view>

#include <nlohmann/json.hpp>

#include "negotiator/cycle/model/explanation.hpp"
#include "negotiator/cycle/model/job_id.hpp"

namespace parley::cycle {

/// What `parley why --json` prints. The text is made from it, wherever it was worked out.
using Answer = nlohmann::ordered_json;

/// `submitter` is empty if it is not known.
[[nodiscard]] Answer job_answer(const JobId& job, std::string_view submitter,
                                const JobExplanation& explanation);

/// For a job that is not idle, or that needs no slot.
[[nodiscard]] JobExplanation explain_status(const classad::Ad& job);

}  // namespace parley::cycle
