#pragma once

#include <span>

#include "negotiator/cycle/answers/answer_words.hpp"
#include "negotiator/html/html.hpp"

namespace parley::web {

// The parts of an answer of `parley why`, as HTML.
[[nodiscard]] Html steps_html(std::span<const cycle::Step> steps);
[[nodiscard]] Html bullets_html(std::span<const cycle::Bullets> lists);
[[nodiscard]] Html notes_html(const cycle::Answer& answer);

}  // namespace parley::web
