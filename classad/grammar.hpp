#pragma once

#include <cstddef>
#include <string_view>

namespace parley::classad {

class TreeBuilder;

/// Feeds the builder the expression that is the whole text. Throws SyntaxError.
void match_expression(std::string_view text, TreeBuilder& builder);
/// Feeds it the `[ ... ]` that the text starts with, and gives its length. Throws SyntaxError.
std::size_t match_ad(std::string_view text, TreeBuilder& builder);
/// The length of the blanks and comments that the text starts with.
[[nodiscard]] std::size_t match_blanks(std::string_view text);

/// How many rules could loop without consuming input, by PEGTL's analysis.
[[nodiscard]] std::size_t count_grammar_problems();

}  // namespace parley::classad
