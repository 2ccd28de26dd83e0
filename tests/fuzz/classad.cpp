// An expression, in either syntax: it prints as text that parses back to it, and it can be evaluated.
#include "classad/evaluator.hpp"
#include "classad/formats/ad_file.hpp"
#include "classad/print.hpp"
#include "classad/user_maps.hpp"
#include "tests/fuzz/target.hpp"

namespace parley::fuzz {
namespace {

using namespace classad;

struct Context {
  Context() { maps.add("groups", "* ada physics,chemistry\n* /^lab_(.*)$/ labs.\\1\n", {}); }

  ExprPool pool;
  AdFile mine = read_ad_file(PARLEY_TEST_DATA "/conformance/classad/context/mine.ad", pool);
  AdFile theirs = read_ad_file(PARLEY_TEST_DATA "/conformance/classad/context/theirs.ad", pool);
  UserMaps maps;
};

void check_printing(const Expr& expr, Syntax syntax, ExprPool& pool) {
  std::string text;
  try {
    text = to_string(expr, syntax);
  } catch (const InputError& error) {
    return require(syntax == Syntax::old_strings, "the new syntax holds everything", error.what());
  }
  try {
    const Expr& again = pool.parse(text, syntax);
    require(&again == &expr, "printed text parses to the same tree", text, to_string(again));
  } catch (const InputError& error) {
    require(is_nested_too_deep(error), "printed text parses", text, error.what());
  }
}

std::string result_of(const Expr& expr) {
  static const Context context;
  Evaluator evaluator{{.now = 1'700'000'000, .user_maps = &context.maps}};
  const Value value = evaluator.evaluate(expr, context.mine.ads.at(0), &context.theirs.ads.at(0));
  return to_string(value) + ' ' + to_condor_string(value);
}

}  // namespace

void try_input(std::string_view input) {
  ExprPool pool;
  const Expr* tried = nullptr;
  for (const Syntax syntax : {Syntax::new_strings, Syntax::old_strings}) {
    const Expr* expr = nullptr;
    try {
      expr = &pool.parse(input, syntax);
    } catch (const InputError&) {
      continue;
    }
    if (expr == tried) continue;
    tried = expr;
    check_printing(*expr, Syntax::new_strings, pool);
    check_printing(*expr, Syntax::old_strings, pool);
    const std::string first = result_of(*expr);
    const std::string second = result_of(*expr);
    require(first == second, "evaluation can be repeated", first, second);
  }
}

}  // namespace parley::fuzz
