#pragma once

#include "negotiator/ads/submitter_ad.hpp"
#include "negotiator/cycle/model/snapshot.hpp"

namespace parley::pool {

/// A queue as its submitter ad describes it, without requests.
[[nodiscard]] cycle::Queue advertised_queue(const classad::Ad& submitter, classad::Evaluator& evaluator);

}  // namespace parley::pool
