#include "config/configuration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "config/builtins.hpp"
#include "config/constant.hpp"
#include "config/expander.hpp"
#include "config/knobs.hpp"
#include "config/loader.hpp"
#include "config/partitions.hpp"

namespace parley::config {
namespace {

/// The knob's former name if only that name is set, and otherwise `name`.
std::string_view name_in_use(std::string_view name, const MacroTable& macros) {
  const Knob* knob = find_named_knob(name);
  const bool renamed = knob != nullptr && !knob->former_name.empty();
  if (!renamed || macros.raw(knob->former_name).empty()) return name;
  const Macro* present = macros.find(name);
  return present == nullptr || present->raw.empty() ? knob->former_name : name;
}

/// Bytes, from a number and a unit such as `100 Mb`; nothing if the text has no such unit.
std::optional<double> size_with_unit(std::string_view text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789."));
  const std::string unit = ascii::lower(ascii::trim(text.substr(digits.size())));
  const auto number = plain_number<double>(digits);
  if (!number || unit.empty()) return std::nullopt;
  const auto power = std::string_view{"bkmgt"}.find(unit.front());
  const std::string_view rest = std::string_view{unit}.substr(1);
  if (power == std::string_view::npos || !(rest.empty() || rest == "b" || rest == "ib")) return std::nullopt;
  return std::ldexp(*number, static_cast<int>(10 * power));
}

/// A knob's text, to be read as its type.
class Setting {
 public:
  Setting(std::string_view name, const MacroTable& macros)
      : name_{name_in_use(name, macros)}, macros_{macros} {
    text_ = ascii::trim(value_of(name_, macros, budget_));
    if (!text_.empty()) return;
    try {
      text_ = Expander{macros, budget_}.expand(builtin(name));
    } catch (const Refusal& refusal) {
      throw InputError{
          Diagnostic{.message = fmt::format("{}: {}", name, refusal.what()), .knob = std::string{name}}};
    }
  }

  [[nodiscard]] bool empty() const { return text_.empty(); }

  bool boolean() {
    if (const auto truth = truth_word(text_)) return *truth;
    return number("true or false") != 0;
  }

  std::int64_t integer() {
    const Knob* knob = find_knob(name_);
    if (knob != nullptr && knob->type == KnobType::size) {
      const auto bytes = size_with_unit(text_);
      return static_cast<std::int64_t>(within(bytes ? *bytes : number("a size such as 100 Mb"), {0, 0x1p62}));
    }
    using Limits = std::numeric_limits<std::int32_t>;
    return static_cast<std::int64_t>(
        within(std::trunc(number("an integer")), {Limits::min(), Limits::max()}));
  }

  double real() { return within(number("a number"), {}); }

 private:
  double number(std::string_view wanted) {
    if (empty()) {
      throw InputError{Diagnostic{.message = fmt::format("{} is not set; it must be {}", name_, wanted),
                                  .knob = std::string{name_},
                                  .fault = Fault::bad_value}};
    }
    std::optional<double> value = plain_number<double>(text_);
    try {
      if (!value) value = evaluate_constant(text_, budget_).real;
    } catch (const Refusal& refusal) {
      refuse(refusal.what(), Fault::other);
    }
    if (value && std::isfinite(*value)) return *value;
    if (text_.find('#') == std::string::npos) refuse(fmt::format("it must be {}", wanted));
    refuse(fmt::format("it must be {} (a comment needs a line of its own)", wanted),
           Fault::bad_value_with_comment);
  }

  [[nodiscard]] double within(double value, Range range) const {
    if (const Knob* knob = find_knob(name_)) {
      range = {std::max(range.min, knob->range.min), std::min(range.max, knob->range.max)};
    }
    if (value < range.min) refuse(fmt::format("it must be at least {}", range.min));
    if (value > range.max) refuse(fmt::format("it must be at most {}", range.max));
    return value;
  }

  [[noreturn]] void refuse(std::string_view problem, Fault fault = Fault::bad_value) const {
    throw InputError{Diagnostic{.place = macros_.place_of(name_),
                                .message = fmt::format("{} is '{:.200}': {}", name_, text_, problem),
                                .knob = std::string{name_},
                                .fault = fault}};
  }

  std::string_view name_;
  const MacroTable& macros_;
  Budget budget_;
  std::string text_;
};

/// The fix for an expression that stops parsing at `rest`, if a comparison is misspelt there.
std::string fix_for_comparison(std::string_view rest) {
  if (rest.starts_with("=>")) return "write >= to compare";
  if (rest.starts_with("=<")) return "write <= to compare";
  if (rest.starts_with("=!")) return "write != or =!= to compare";
  if (rest.starts_with("=?")) return "write =?= to compare";
  return rest.starts_with('=') && !rest.starts_with("==") ? "write == to compare" : "";
}

/// Whether an ignored knob asks for something that Parley does not do anyway.
bool asks_for_other_behaviour(std::string_view name, const Knob& knob, const MacroTable& macros) {
  try {
    Budget budget;
    const std::string value{ascii::trim(value_of(name, macros, budget))};
    if (value.empty()) return false;
    const auto truth = truth_word(knob.acts_as);
    return truth ? Setting{name, macros}.boolean() != truth : !ascii::iequals(value, knob.acts_as);
  } catch (const InputError&) {
    return true;  // A fault in a knob that has no effect is no reason to refuse the rest.
  }
}

void warn_once(Contents& contents, Diagnostic warning) {
  // with() copies the warnings, so this one may be there already.
  std::erase_if(contents.warnings, [&](const Diagnostic& each) { return each.message == warning.message; });
  contents.warnings.push_back(std::move(warning));
}

void warn_of_ignored_knobs(Contents& contents) {
  for (const std::string& name : contents.macros.names()) {
    const Knob* knob = find_knob(name);
    if (knob == nullptr || knob->why_ignored.empty() ||
        !asks_for_other_behaviour(name, *knob, contents.macros))
      continue;
    const std::string spelt{ascii::iequals(name, knob->name) ? knob->name : name};
    warn_once(contents, {contents.macros.place_of(name),
                         fmt::format("{} is ignored. {}", spelt, knob->why_ignored), spelt});
  }
}

void warn_of_undefined_user_maps(Contents& contents) {
  constexpr std::string_view kNamesKnob = "NEGOTIATOR_CLASSAD_USER_MAP_NAMES";
  const Macro* macro = contents.macros.find(kNamesKnob);
  if (macro == nullptr) return;
  Budget budget;
  const std::string names = value_of(kNamesKnob, contents.macros, budget);
  for (const std::string_view name : ascii::items(names)) {
    const std::string file_knob = fmt::format("CLASSAD_USER_MAPFILE_{}", name);
    const std::string data_knob = fmt::format("CLASSAD_USER_MAPDATA_{}", name);
    if (!value_of(file_knob, contents.macros, budget).empty() ||
        !value_of(data_knob, contents.macros, budget).empty()) {
      continue;
    }
    warn_once(contents, {.place = macro->place,
                         .message = fmt::format("user map {} maps nobody: neither {} nor {} is set", name,
                                                file_knob, data_knob),
                         .knob = file_knob,
                         .fix = "set one"});
  }
}

}  // namespace

Configuration::Configuration() : Configuration{Contents{MacroTable{}}} {}

Configuration::Configuration(Contents contents) {
  warn_of_ignored_knobs(contents);
  warn_of_undefined_user_maps(contents);
  contents_ = std::make_shared<const Contents>(std::move(contents));
}

Configuration Configuration::load(const LoadOptions& options) {
  return Configuration{load_contents(options)};
}

Configuration Configuration::parse(std::string_view text) {
  Contents contents{MacroTable{}};
  Reader{contents}.read_text(text, "");
  return Configuration{std::move(contents)};
}

Configuration Configuration::with(std::string_view assignment) const {
  const auto equals = assignment.find('=');
  const std::string_view name = ascii::trim(assignment.substr(0, equals));
  if (equals == std::string_view::npos || name.empty() ||
      name.find_first_not_of(kNameCharacters) != std::string_view::npos) {
    throw InputError{{}, fmt::format("expected NAME=value, not '{:.200}'", assignment)};
  }
  Contents contents = *contents_;
  Reader{contents}.assign(name, ascii::trim(assignment.substr(equals + 1)), {"command line"});
  contents.macros.uncover(name);
  return Configuration{std::move(contents)};
}

Configuration Configuration::with_values(const KnobValues& values, const std::string& source) const {
  Contents contents = *contents_;
  Reader reader{contents};
  for (const auto& [name, value] : values) {
    contents.macros.erase(name);
    reader.assign(name, as_literal(value), {source});
  }
  return Configuration{std::move(contents)};
}

Configuration Configuration::without(const std::vector<std::string>& names) const {
  Contents contents = *contents_;
  for (const std::string& name : names) contents.macros.erase(name);
  return Configuration{std::move(contents)};
}

Configuration Configuration::with_default(std::string_view name, std::string value) const {
  Contents contents = *contents_;
  contents.macros.provide(name, std::move(value));
  return Configuration{std::move(contents)};
}

Configuration Configuration::for_tool() const {
  Contents contents = *contents_;
  contents.macros.become_tool();
  Reader reader{contents};
  for (const std::string& name : names()) {
    if (!ascii::istarts_with(name, "TOOL.")) continue;
    // Only now does $(X) within TOOL.X mean the plain X.
    const Macro& macro = *assignment_of(name);
    contents.macros.erase(name);
    reader.assign(name, macro.raw, macro.place);
  }
  return Configuration{std::move(contents)};
}

Configuration Configuration::for_partition(std::string_view partition) const {
  Contents contents = *contents_;
  std::vector<std::string> own = names();
  std::erase_if(own, [&](const std::string& name) { return !without_prefix(name, partition); });
  for (const std::string& name : own) contents.macros.erase(name);
  contents.macros.add_prefix(partition);
  Reader reader{contents};
  for (const std::string& name : own) {
    const std::string_view plain = *without_prefix(name, partition);
    // Only now does $(X) within accel.X mean the plain X.
    if (find_knob(plain) == nullptr || may_differ_by_partition(plain))
      reader.assign(name, assignment_of(name)->raw, assignment_of(name)->place);
  }
  return Configuration{std::move(contents)};
}

std::optional<std::string> Configuration::text(std::string_view name) const {
  Budget budget;
  std::string value = value_of(name, contents_->macros, budget);
  return value.empty() ? std::nullopt : std::optional{std::move(value)};
}

std::vector<std::string> Configuration::texts_for_others(std::string_view name) const {
  Budget budget;
  std::vector texts{value_of(name, contents_->macros.without_prefixes(), budget)};
  if (const auto& files = contents_->before_environment) texts.push_back(value_of(name, *files, budget));
  std::erase(texts, "");
  return texts;
}

std::optional<Place> Configuration::place_of(std::string_view name) const {
  const Macro* macro = assignment_of(name_in_use(name, contents_->macros));
  return macro == nullptr ? std::nullopt : std::optional{macro->place};
}

Diagnostic Configuration::diagnostic(std::string_view knob, std::string message, std::string fix,
                                     Fault fault) const {
  const std::string_view name = name_in_use(knob, contents_->macros);
  return {contents_->macros.place_of(name), std::move(message), std::string{name}, std::move(fix), fault};
}

const Macro* Configuration::assignment_of(std::string_view name) const {
  return contents_->macros.find(name);
}

std::string_view Configuration::raw(std::string_view name) const {
  return contents_->macros.raw(name);
}

std::vector<std::string> Configuration::names() const {
  return contents_->macros.names();
}

const std::vector<Diagnostic>& Configuration::warnings() const {
  return contents_->warnings;
}

std::vector<Diagnostic> Configuration::extensions() const {
  std::vector<Diagnostic> found = contents_->extensions;
  for (const std::string& name : names()) {
    const Knob* knob = find_knob(name);
    if (knob == nullptr || knob->type != KnobType::boolean) continue;
    std::string word;
    try {
      word = ascii::lower(ascii::trim(text(name).value_or("")));
    } catch (const InputError&) {
      continue;  // Whoever reads the knob refuses it.
    }
    if (word != "yes" && word != "no") continue;
    found.push_back(diagnostic(name, fmt::format("HTCondor refuses '{}' for {}", word, name),
                               fmt::format("write {}", word == "yes")));
  }
  return found;
}

bool Configuration::boolean(std::string_view knob) const {
  assert(find_knob(knob) != nullptr);
  return Setting{knob, contents_->macros}.boolean();
}

std::int64_t Configuration::integer(std::string_view knob) const {
  assert(find_knob(knob) != nullptr);
  return Setting{knob, contents_->macros}.integer();
}

double Configuration::real(std::string_view knob) const {
  assert(find_knob(knob) != nullptr);
  return Setting{knob, contents_->macros}.real();
}

std::optional<bool> Configuration::optional_boolean(std::string_view knob) const {
  Setting setting{knob, contents_->macros};
  return setting.empty() ? std::nullopt : std::optional{setting.boolean()};
}

std::optional<std::int64_t> Configuration::optional_integer(std::string_view knob) const {
  Setting setting{knob, contents_->macros};
  return setting.empty() ? std::nullopt : std::optional{setting.integer()};
}

std::optional<double> Configuration::optional_real(std::string_view knob) const {
  Setting setting{knob, contents_->macros};
  return setting.empty() ? std::nullopt : std::optional{setting.real()};
}

std::vector<std::string> Configuration::list(std::string_view name) const {
  const std::string value = text(name).value_or("");
  const auto items = ascii::items(value);
  return {items.begin(), items.end()};
}

const classad::Expr* Configuration::expression(std::string_view name, classad::ExprPool& pool) const {
  name = name_in_use(name, contents_->macros);
  const std::string value = text(name).value_or("");
  if (ascii::trim(value).empty()) return nullptr;
  try {
    return &pool.parse(value, classad::Syntax::old_strings, {.line = 1, .column = 1});
  } catch (const InputError& error) {
    // Continuations and references shift the text, so the fault is shown by quoting what follows it.
    const Place& where = error.diagnostic().place;
    std::size_t offset = 0;
    for (std::size_t line = 1; line < where.line; ++line) offset = value.find('\n', offset) + 1;
    offset = std::min(offset + std::max<std::size_t>(where.column, 1) - 1, value.size());
    const std::string_view rest = std::string_view{value}.substr(offset, 40);
    const std::string at = rest.empty() ? "the end" : fmt::format("'{}'", rest.substr(0, rest.find('\n')));
    throw InputError{diagnostic(name, fmt::format("{}: {}, at {}", name, error.diagnostic().message, at),
                                offset > 0 ? fix_for_comparison(rest) : "", Fault::bad_value)};
  }
}

}  // namespace parley::config
