#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>

#include "classad/byte_order_mark.hpp"
#include "classad/evaluator.hpp"
#include "classad/formats/ad_file.hpp"
#include "classad/print.hpp"
#include "config/user_maps.hpp"
#include "negotiator/cli/command.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/cli/load_configuration.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cli {
namespace {

/// Prints the values of expressions in the context that the command line sets up.
class Calculator {
 public:
  explicit Calculator(const Arguments& arguments)
      : now_{arguments.now()},
        user_maps_{config::load_user_maps(load_configuration(arguments, false))},
        my_{read_one_ad(arguments.value("ad"))},
        target_{read_one_ad(arguments.value("target"))} {}

  /// Throws InputError.
  const classad::Expr& parse(std::string_view text, const Place& place) {
    return pool_.parse(text, classad::Syntax::new_strings, place);
  }

  void print_value(const classad::Expr& expr, const Place& place) {
    const classad::Value value =
        evaluator_.evaluate(expr, my_ ? my_->ads[0] : nothing_, target_ ? target_->ads.data() : nullptr);
    if (evaluator_.limit_hit() != classad::Limit::none)
      warn(to_string(Diagnostic{place, "the evaluation hit " + to_string(evaluator_.limit_hit())}));
    fmt::print("{}\n", to_string(value));
  }

 private:
  std::optional<classad::AdFile> read_one_ad(const std::optional<std::string>& path) {
    if (!path) return std::nullopt;
    classad::AdFile file = classad::read_ad_file(*path, pool_);
    if (file.ads.empty()) throw InputError{{file.name}, "holds no ad"};
    if (file.ads.size() > 1)
      warn(fmt::format("{} holds {} ads; using the first", file.name, file.ads.size()));
    return file;
  }

  classad::ExprPool pool_;
  std::int64_t now_;
  classad::UserMaps user_maps_;
  classad::Ad nothing_;
  std::optional<classad::AdFile> my_;
  std::optional<classad::AdFile> target_;
  classad::Evaluator evaluator_{{.now = now_, .user_maps = &user_maps_}};
};

/// False if the text does not parse. Its line of output then says so, which keeps results and lines paired.
bool print_line(Calculator& calculator, std::string_view text, const Place& place) {
  const classad::Expr* expr = nullptr;
  try {
    expr = &calculator.parse(text, place);
  } catch (const InputError& error) {
    fmt::print("syntax error: {}\n", printable(error.what()));
    return false;
  }
  calculator.print_value(*expr, {place.file, place.line});
  return true;
}

bool print_lines(Calculator& calculator, const std::string& path) {
  std::ifstream file;
  if (path != "-") file.open(path, std::ios::binary);
  std::istream& input = path == "-" ? std::cin : file;
  Place place{path == "-" ? "standard input" : path, 0, 1};
  bool all_parsed = true;
  for (std::string line; std::getline(input, line);) {
    if (++place.line == 1) {
      if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF") || line.find('\0') < 2)
        throw InputError{{place.file}, "is in UTF-16; save it as UTF-8"};
      line = std::string{classad::without_byte_order_mark(line)};
    }
    all_parsed = print_line(calculator, line, place) && all_parsed;
  }
  if (!input.eof()) throw InputError{{place.file}, fmt::format("cannot be read: {}", std::strerror(errno))};
  return all_parsed;
}

int run_eval(const Arguments& arguments) {
  if (arguments.operands.empty() && !arguments.has("lines"))
    throw UsageError{"give an expression or --lines"};
  Calculator calculator{arguments};
  std::vector<std::pair<const classad::Expr*, Place>> expressions;
  for (const std::string& text : arguments.operands) {
    const std::string label = fmt::format("expression {}", expressions.size() + 1);
    expressions.emplace_back(&calculator.parse(text, {label, 1, 1}), Place{label});
  }
  for (const auto& [expr, place] : expressions) calculator.print_value(*expr, place);
  bool all_parsed = true;
  for (const std::string& path : arguments.values("lines"))
    all_parsed = print_lines(calculator, path) && all_parsed;
  return all_parsed ? 0 : 1;
}

}  // namespace

Command eval_command() {
  return {"eval",
          "[EXPR...]",
          "Print the values of ClassAd expressions",
          {{"ad", "FILE", "The ad that MY stands for"},
           {"target", "FILE", "The ad that TARGET stands for"},
           {"lines", "FILE", "Evaluate each line of FILE; - is standard input"},
           {"now", "EPOCH", "The time that expressions see, in seconds since 1970"},
           kConfigOption,
           kLocalNameOption},
          run_eval};
}

}  // namespace parley::cli
