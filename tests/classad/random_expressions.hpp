#pragma once

#include <cstddef>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>

namespace parley::classad::testing {

/// Valid new-syntax text that uses every construct of the language. A seed always gives the same texts.
class RandomExpressions {
 public:
  explicit RandomExpressions(unsigned seed) : random_{seed} {}

  std::string next(int depth = 4) {
    std::string text = operand(depth);
    while (depth > 0 && below(2) == 0) {
      text += pick({" + ", " - ", "*",   " / ", "%",  "<<",    ">>",     ">>>",  "<",
                    "<=",  ">",   ">=",  "==",  "!=", "=?=",   "=!=",    " is ", " ISNT ",
                    " & ", "^",   " | ", "&&",  "||", " ? : ", " ? c : "});
      text += operand(depth - 1);
    }
    return text;
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }
  std::string pick(std::initializer_list<std::string_view> choices) {
    return std::string{choices.begin()[below(choices.size())]};
  }

  std::string operand(int depth) {
    std::string text = pick({"", "", "", "", "", "", "- ", "-", "+", "!", "~", "!-"});
    text += primary(depth);
    if (depth > 0 && below(4) == 0) text += pick({" .x", "[0]", " ?: -4", " ?: a.b ?: 2", "[i + 1].y"});
    return text;
  }

  std::string around(std::initializer_list<std::string_view> pieces, int depth) {
    std::string text;
    for (const std::string_view piece : pieces) {
      if (!text.empty()) text += next(depth - 1);
      text += piece;
    }
    return text;
  }

  std::string primary(int depth) {
    switch (below(depth > 0 ? 10 : 5)) {
      case 0:
        return pick({"0", "42", "-9223372036854775808", "true", "FALSE", "undefined", "error"});
      case 1:
        return pick({".5", "1e22", "100.0", "-0.0", "4.9e-324", "0.30000000000000004", "1e999",
                     "real(\"NaN\")", "absTime(\"2024-03-09T14:05:59-06:30\")", "relTime(\"1+02:03:04.5\")"});
      case 2:
        return string();
      case 3:
        return pick(
            {"a", "Memory", "MY.x", "TARGET.Cpus", ".root", "island", "a", "b", "'odd name'", "'is'"});
      case 4:
        return pick({"{}", "[]", "time()"});
      case 5:
      case 6:
        return around({"(", ")"}, depth);
      case 7:
        return around({"{", ",", "}"}, depth);
      case 8:
        return around({"[a = ", "; B = ", "]"}, depth);
      default:
        return around({"strcat(", ",", ")"}, depth);
    }
  }

  std::string string() {
    std::string text = "\"";
    for (std::size_t count = below(4); count > 0; --count) {
      text += pick({"a", " ", "7", "\\\\", "\\\"", "'", "\\n", "\\r", "\\t", "\\001", "\\377", "é", "<&>",
                    "/Expr(", ")/", "//", "#", "}", "]"});
    }
    return text + '"';
  }

  std::mt19937 random_;
};

}  // namespace parley::classad::testing
