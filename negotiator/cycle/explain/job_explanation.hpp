#pragma once

#include <cstdint>
#include <span>

#include "negotiator/cycle/empty_pool/empty_pool.hpp"
#include "negotiator/cycle/model/explanation.hpp"

namespace parley::cycle {

/// What became of the first job of that request, which is in one of the matches or rejections.
[[nodiscard]] JobExplanation explain_job(std::uint32_t queue, std::uint32_t request,
                                         std::span<const Match> matches,
                                         std::span<const Rejection> rejections, CycleParts& real_pool,
                                         EmptyPool& empty_pool);

}  // namespace parley::cycle
