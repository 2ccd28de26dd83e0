#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <span>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include "classad/evaluator.hpp"
#include "classad/formats/ad_file.hpp"
#include "classad/formats/ad_writer.hpp"
#include "classad/formats/unreadable.hpp"
#include "classad/print.hpp"
#include "classad/private_names.hpp"
#include "negotiator/cli/command.hpp"
#include "negotiator/cli/commands/commands.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cli {
namespace {

using classad::Ad;
using classad::Expr;
using classad::Name;

using Expressions = std::vector<const Expr*>;

// Output is held back up to this size, so that an ad that cannot be written usually leaves no partial output.
constexpr std::size_t kHeldOutputBytes = std::size_t{16} << 20;
constexpr unsigned kMaxThreads = 8;

void flush(std::string& out, std::size_t min_bytes = 0) {
  if (out.size() < min_bytes) return;
  if (std::fwrite(out.data(), 1, out.size(), stdout) != out.size() || std::fflush(stdout) != 0) {
    throw std::system_error{errno, std::generic_category(), "cannot write the ads"};
  }
  out.clear();
}

Expressions parse_all(std::span<const std::string> texts, const std::string& option,
                      classad::ExprPool& pool) {
  Expressions trees;
  for (const std::string& text : texts) {
    trees.push_back(&pool.parse(text, classad::Syntax::new_strings, {option, 1, 1}));
  }
  return trees;
}

/// Reads the file and parses every value, so that a damaged file prints nothing.
classad::AdFile read_whole(const std::string& path, classad::ExprPool& pool) {
  auto file = classad::read_ad_file(
      path, pool,
      {.threads = std::min(std::thread::hardware_concurrency(), kMaxThreads), .excuse_limits = true});
  for (const Ad& ad : file.ads) {
    for (std::size_t i = 0; i < ad.layout().names().size(); ++i) static_cast<void>(ad.at(i));
  }
  for (const Diagnostic& doubt : file.doubts) warn(to_string(doubt));
  for (const Diagnostic& warning : unreadable_ads(file)) warn(to_string(warning));
  if (file.unterminated) warn(file.name + ": the last line has no line end, so the file may be cut short");
  return file;
}

/// The ad with its private attributes undefined, so that no expression can reveal them.
Ad masked(const Ad& ad, classad::Arena& arena) {
  classad::AdBuilder mask{arena};
  for (const Name& name : ad.layout().names()) {
    if (is_private(name)) mask.set(name.spelling(), classad::Value::undefined());
  }
  return mask.build(&ad);
}

/// Calls `visit(masked ad, index)` for each ad that satisfies every constraint.
template <typename Visit>
void for_each_selected(const classad::AdFile& file, const Expressions& constraints,
                       classad::Evaluator& evaluator, Visit visit) {
  classad::Arena scratch;
  for (std::size_t i = 0; i < file.ads.size(); ++i) {
    scratch.clear();
    const Ad ad = masked(file.ads[i], scratch);
    const auto holds = [&](const Expr* constraint) { return evaluator.evaluate(*constraint, ad).holds(); };
    if (std::ranges::all_of(constraints, holds)) visit(ad, i);
  }
}

void append_row(std::string& out, const Ad& ad, const Expressions& columns, classad::Evaluator& evaluator) {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (i > 0) out += ' ';
    const classad::Value value = evaluator.evaluate(*columns[i], ad);
    out += value.text() ? printable(*value.text(), "\t") : to_string(value);
  }
  out += '\n';
}

/// The names of the ad's public attributes. If `wanted` is not empty, only those that it lists.
std::vector<Name> shown_names(const Ad& ad, const std::vector<Name>& wanted) {
  std::vector<Name> names = names_of(ad);
  std::erase_if(names, [&](const Name& name) {
    return is_private(name) || (!wanted.empty() && std::ranges::count(wanted, name) == 0);
  });
  return names;
}

classad::AdFormat format_of(const Arguments& arguments) {
  const auto format = classad::ad_format_named(arguments.value("to").value_or("long"));
  if (!format) throw UsageError{"--to needs long, new, json, jsonl or xml"};
  return *format;
}

std::vector<Name> wanted_names(const Arguments& arguments, classad::Arena& arena) {
  std::vector<Name> names;
  for (const std::string& list : arguments.values("attributes")) {
    for (const std::string_view name : ascii::items(list)) names.emplace_back(arena.copy(name));
  }
  if (names.empty() && arguments.has("attributes")) throw UsageError{"--attributes needs at least one name"};
  return names;
}

void check_usage(const Arguments& arguments) {
  if (arguments.operands.empty()) throw UsageError{"name a file of ads, or - for standard input"};
  if (!arguments.has("af")) {
    if (arguments.operands.size() > 1)
      throw UsageError{"unexpected argument '" + arguments.operands[1] + "'"};
  } else if (arguments.operands.size() == 1) {
    throw UsageError{"--af needs at least one attribute after the file's name"};
  } else if (arguments.has("to") || arguments.has("attributes")) {
    throw UsageError{"--af goes with neither --to nor --attributes"};
  }
}

int run_ads(const Arguments& arguments) {
  check_usage(arguments);
  classad::Arena arena;
  classad::ExprPool pool;
  const auto format = format_of(arguments);
  const auto wanted = wanted_names(arguments, arena);
  const auto constraints = parse_all(arguments.values("constraint"), "--constraint", pool);
  const auto columns = parse_all(std::span{arguments.operands}.subspan(1), "--af", pool);
  classad::Evaluator evaluator{{.now = arguments.now()}};
  const auto file = read_whole(arguments.operands.front(), pool);

  std::string out;
  if (!columns.empty()) {
    for_each_selected(file, constraints, evaluator, [&](const Ad& ad, std::size_t /*index*/) {
      append_row(out, ad, columns, evaluator);
      flush(out, kHeldOutputBytes);
    });
  } else {
    classad::AdWriter writer{out, format};
    for_each_selected(file, constraints, evaluator, [&](const Ad& /*masked*/, std::size_t index) {
      const auto names = shown_names(file.ads[index], wanted);
      if (names.empty() && !wanted.empty()) return;
      try {
        writer.write(file.ads[index], names);
      } catch (const InputError& error) {
        throw InputError{file.place_of(index), std::string{error.what()} + "; try --to new"};
      }
      flush(out, kHeldOutputBytes);
    });
    writer.finish();
  }
  flush(out);
  return 0;
}

}  // namespace

Command ads_command() {
  return {"ads",
          "FILE [-af ATTRIBUTE...]",
          "Convert, filter or print a file of ads",
          {{"to", "FORMAT", "long (the default), new, json, jsonl or xml"},
           {"constraint", "EXPR", "Keep only the ads for which EXPR is true; may be repeated"},
           {"attributes", "A,B", "Keep only these attributes"},
           {"af", "", "Print a line per ad: the values of the attributes or expressions after FILE"},
           {"now", "EPOCH", "The time that expressions see (default: the clock's)"}},
          run_ads};
}

}  // namespace parley::cli
