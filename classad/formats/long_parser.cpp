#include "classad/formats/long_parser.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "classad/expr_pool.hpp"
#include "classad/formats/banners.hpp"
#include "classad/formats/byte_stream.hpp"
#include "classad/formats/unreadable.hpp"
#include "classad/literal_text.hpp"
#include "classad/node_table.hpp"

namespace parley::classad {
namespace {

constexpr std::size_t kRecentValues = std::size_t{1} << 14;
constexpr std::string_view kAssign = " = ";
constexpr Literal kErrorLiteral{Value::error()};

/// No two ads of one dump agree on all of these.
constexpr std::array kIdentities{Name{"Name"}, Name{"GlobalJobId"}, Name{"ClusterId"}, Name{"ProcId"}};

std::size_t offset_in(std::string_view whole, std::string_view part) {
  return static_cast<std::size_t>(part.data() - whole.data());
}

/// ascii::trim, which searches a set, takes several times as long on this path.
std::string_view trim_blanks(std::string_view text) {
  const auto blank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  return text;
}

/// False for nearly every text, at a small part of the cost of parsing it.
bool may_be_too_deep(std::string_view text) {
  if (text.size() <= kMaxNesting) return false;
  std::size_t openings = 0;
  std::size_t signs = 0;
  for (const char c : text) {
    openings += static_cast<std::size_t>(c == '(' || c == '[' || c == '{' || c == '?');
    signs += static_cast<std::size_t>(!is_name_character(c));
  }
  return openings >= kMaxNesting || signs >= kMaxHeight;
}

}  // namespace

bool ends_long_ad(std::string_view line) {
  const std::string_view bare = bare_line(line);
  return bare.empty() || starts_with_banner(bare);
}

LongParser::LongParser(Arena& arena, ExprPool& pool, std::string_view file, bool excuses_limits)
    : arena_{&arena},
      source_{&pool, arena.copy(file)},
      excuses_limits_{excuses_limits},
      vocabulary_{arena},
      recent_values_(kRecentValues) {}

LongChunk LongParser::parse(std::string_view text, bool is_abridged) {
  chunk_ = {};
  is_abridged_ = is_abridged;
  note_ = is_abridged ? note_on_huge_ad() : "";
  chunk_.source = &arena_->make<Source>(source_);
  try {
    read_lines(text);
    end_ad();
  } catch (const InputError& error) {
    chunk_.problem = error.diagnostic();
  }
  return std::move(chunk_);
}

void LongParser::read_lines(std::string_view text) {
  for (Attribute* previous = &start_; !text.empty(); ++chunk_.line_count) {
    Attribute* attribute = previous->next;
    if (attribute != nullptr && attribute->source == chunk_.source && text.starts_with(attribute->line)) {
      text.remove_prefix(attribute->line.size());
    } else {
      const std::string_view line = text.substr(0, text.find('\n') + 1);
      text.remove_prefix(line.size());
      attribute = read_line(line, attribute);
      if (attribute == nullptr) {
        if (names_.empty()) previous = &start_;
        continue;
      }
      previous->next = attribute;
    }
    names_.push_back(attribute->name);
    definitions_.push_back(attribute->definition);
    lines_.push_back(chunk_.line_count);
    previous = attribute;
  }
}

// Gives the attribute that the line defines, if any.
LongParser::Attribute* LongParser::read_line(std::string_view line, Attribute* expected) {
  if (expected != nullptr) {
    const std::string_view spelling = expected->name.spelling();
    if (line.starts_with(spelling) && line.substr(spelling.size()).starts_with(kAssign)) {
      define(*expected, line, spelling.size() + kAssign.size());
      return expected;
    }
  }
  const std::string_view bare = bare_line(line);
  if (bare.empty() || starts_with_banner(bare)) {
    end_ad();
    return nullptr;
  }
  if (bare.starts_with('#')) return nullptr;

  const std::string_view spelling{bare.begin(), std::ranges::find_if_not(bare, is_name_character)};
  if (spelling.empty() || is_digit(spelling.front())) {
    fail(offset_in(line, bare) + 1, "expected a line of the form 'Name = value'");
  }
  const std::size_t name_end = offset_in(line, bare) + spelling.size();
  const std::size_t sign = line.find_first_not_of(" \t", name_end);
  if (line[sign] != '=') fail(sign + 1, "expected '=': each line has the form 'Name = value'");

  Attribute& attribute = attribute_named(spelling);
  if (attribute.source != chunk_.source || attribute.line != line) define(attribute, line, sign + 1);
  return &attribute;
}

LongParser::Attribute& LongParser::attribute_named(std::string_view spelling) {
  if (const auto known = by_spelling_.find(spelling); known != by_spelling_.end()) return *known->second;
  Attribute& fresh = attributes_.emplace_back(Attribute{.name = vocabulary_.name(spelling)});
  by_spelling_.emplace(fresh.name.spelling(), &fresh);
  return fresh;
}

void LongParser::define(Attribute& attribute, std::string_view line, std::size_t value_start) {
  const std::string_view text = trim_blanks(line.substr(value_start));
  const std::size_t column = offset_in(line, text) + 1;
  if (text.empty() || text.front() == '=') fail(column, "expected a value after '='");
  // A line without a source is read anew each time, so every ad that has an unreadable one gets its note.
  attribute.source = nullptr;
  attribute.definition = &kErrorLiteral;
  if (is_abridged_ && line.size() > kShortLineBytes + 1) return;
  try {
    if (text.size() > kMaxExpressionBytes) throw LimitError{{}, too_large("expression", kMaxExpressionBytes)};
    attribute.definition = &definition_of(attribute.name, text, column);
    attribute.line = line;
    attribute.source = chunk_.source;
  } catch (const LimitError& error) {
    refuse_nul(text, column);
    if (!excuses_limits_) fail(column, error.diagnostic().message);
    if (note_.empty()) note_ = note_on_attribute(attribute.name.spelling(), error.diagnostic().message);
  }
}

const Expr& LongParser::definition_of(const Name& name, std::string_view text, std::size_t column) {
  const std::size_t hash = TextHash{}(text) ^ name.id();
  auto& [recent_hash, recent] = recent_values_[hash % kRecentValues];
  if (std::exchange(recent_hash, hash) != hash) recent = nullptr;
  const auto* deferred = recent != nullptr ? recent->as<Deferred>() : nullptr;
  const bool seen = deferred != nullptr && deferred->text == text;
  if (seen && deferred->source == chunk_.source) return *deferred;

  if (const auto value = seen ? std::nullopt : quick_literal(text)) {
    const auto* literal = recent != nullptr ? recent->as<Literal>() : nullptr;
    if (literal == nullptr || !identical(literal->value, *value)) recent = &make_literal(*arena_, *value);
    return *recent;
  }
  if (!seen) {
    refuse_nul(text, column);
    if (excuses_limits_ && may_be_too_deep(text)) check_limits(text);
  }
  // A text seen in another chunk gets a node of its own, so that its place is the same on any thread.
  recent = &arena_->make<Deferred>(Expr{Kind::deferred, false}, seen ? deferred->text : arena_->copy(text),
                                   chunk_.source, chunk_.line_count, static_cast<std::uint32_t>(column));
  return *recent;
}

void LongParser::refuse_nul(std::string_view text, std::size_t column) const {
  if (const auto nul = text.find('\0'); nul != std::string_view::npos) fail(column + nul, kNulByte);
}

// Once the value is needed, it is too late to keep its ad from being matched.
void LongParser::check_limits(std::string_view text) const {
  try {
    static_cast<void>(source_.pool->parse(text, Syntax::old_strings));
  } catch (const InputError& error) {
    // Any other mistake is reported when the value is needed, with its place.
    if (dynamic_cast<const LimitError*>(&error) != nullptr) throw;
  }
}

void LongParser::end_ad() {
  if (names_.empty()) return;
  if (!note_.empty()) {
    names_.push_back(vocabulary_.name(kUnreadableNote.spelling()));
    definitions_.push_back(&make_literal(*arena_, Value::string(note_)));
    note_.clear();
  }
  const Layout* layout = vocabulary_.layout(names_);
  if (layout == nullptr) {
    refuse_joined_ads();
    layout = &vocabulary_.settle(names_, definitions_);
  }
  chunk_.ads.emplace_back(*layout, arena_->copy<const Expr*>(definitions_).data());
  chunk_.lines.push_back(lines_.front());
  names_.clear();
  definitions_.clear();
  lines_.clear();
}

// Of a repeated name the last wins, but a second identity means a second ad.
void LongParser::refuse_joined_ads() const {
  std::array<const Expr*, kIdentities.size()> first{};
  for (std::size_t i = 0; i < names_.size(); ++i) {
    const auto which =
        static_cast<std::size_t>(std::ranges::find(kIdentities, names_[i]) - kIdentities.begin());
    if (which == kIdentities.size()) continue;
    const Expr* earlier = std::exchange(first[which], definitions_[i]);
    if (earlier != nullptr && earlier != definitions_[i]) {
      throw InputError{
          {{}, lines_[i], 1},
          "a second " + std::string{names_[i].spelling()} + " in one ad: a blank line must separate two ads"};
    }
  }
}

void LongParser::fail(std::size_t column, std::string message) const {
  throw InputError{{{}, chunk_.line_count, column}, std::move(message)};
}

}  // namespace parley::classad
