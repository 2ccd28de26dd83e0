#include "negotiator/pool/client/wire_ads.hpp"

#include <fmt/core.h>

#include "classad/formats/unreadable.hpp"
#include "classad/literal_text.hpp"
#include "classad/print.hpp"
#include "classad/private_names.hpp"

namespace parley::pool {
namespace {

using classad::Name;

std::string_view name_part(std::string_view line) {
  return ascii::trim(line.substr(0, line.find('=')));
}

}  // namespace

OwnedAd::OwnedAd(const WireAd& wire)
    : layout_{&wire.ad.layout()},
      definitions_(layout_->names().size()),
      lines_(wire.lines.begin(), wire.lines.end()) {
  for (std::size_t i = 0; i < definitions_.size(); ++i) definitions_[i] = &wire.ad.stored_at(i);
}

const WireLine* LineCache::find(std::string_view text) {
  if (const auto found = lines_.find(text); found != lines_.end()) return found->second;
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || name_part(text).empty())
    throw InputError{{}, "a line is not `Name = expression`"};
  const auto value_in = [equals](std::string_view line) { return ascii::trim(line.substr(equals + 1)); };
  if (value_in(text).size() > classad::kMaxExpressionBytes)
    throw InputError{{}, classad::too_large("expression", classad::kMaxExpressionBytes)};
  if (classad::is_private(Name{name_part(text)})) return nullptr;

  // A line that does not parse may come with every ad, so it is not copied.
  const bool is_literal = classad::quick_literal(value_in(text)).has_value();
  const classad::Expr* definition =
      is_literal ? nullptr : &expressions_.parse(value_in(text), classad::Syntax::old_strings);
  const std::string_view kept = arena_.copy(text);
  if (is_literal) definition = &arena_.make<classad::Literal>(*classad::quick_literal(value_in(kept)));
  return lines_[kept] = &arena_.make<WireLine>(kept, vocabulary_.name(name_part(kept)), definition);
}

WireAd LineCache::assemble(std::span<const WireLine* const> lines, classad::Arena& arena) {
  names_.clear();
  definitions_.clear();
  for (const WireLine* line : lines) {
    names_.push_back(line->name);
    definitions_.push_back(line->definition);
  }
  const classad::Layout& layout = vocabulary_.settle(names_, definitions_);
  return {{layout, arena.copy(std::span<const classad::Expr* const>{definitions_}).data()},
          arena.copy(lines)};
}

void Secrets::add(std::string_view line) {
  lines_.emplace_back(line);
}

std::vector<std::string> Secrets::strings(std::string_view name) const {
  std::vector<std::string> found;
  for (const std::string_view line : lines_) {
    if (!ascii::iequals(name_part(line), name)) continue;
    // A pool of its own, so that the secret goes with it.
    classad::ExprPool pool;
    try {
      const classad::Expr* value = &pool.parse(line.substr(line.find('=') + 1), classad::Syntax::old_strings);
      const auto* list = value->as<classad::ListExpr>();
      for (const classad::Expr* item : list != nullptr ? list->items : std::span{&value, 1}) {
        const auto* literal = item->as<classad::Literal>();
        found.emplace_back(literal != nullptr ? literal->value.text().value_or("") : "");
      }
    } catch (const InputError&) {
      return {};  // The complaint could quote it.
    }
  }
  return found;
}

std::string Secrets::string(std::string_view name) const {
  std::vector<std::string> found = strings(name);
  return found.empty() ? "" : std::move(found.back());
}

void AdReceiver::add(std::string_view line) {
  // With two line ends, this is the limit that the ad meets in a long file.
  if (bytes_ + line.size() + 2 > classad::kMaxAdBytes) {
    if (bytes_ > 2 * classad::kMaxAdBytes) return;
    if (line.size() > classad::kShortLineBytes) return give_up_on(line, classad::note_on_huge_ad());
    if (next_.problem.empty()) next_.problem = classad::note_on_huge_ad();
  }
  try {
    keep(line);
  } catch (const InputError& error) {
    // Without an equals sign, what seems to be the name could be a secret.
    const bool has_name = line.find('=') != std::string_view::npos;
    give_up_on(line, classad::note_on_attribute(has_name ? name_part(line) : "", error.diagnostic().message));
  }
}

void AdReceiver::keep(std::string_view line) {
  // Consecutive ads are much alike, and comparing is cheaper than hashing.
  if (lines_.size() < previous_.size() && previous_[lines_.size()]->text == line) {
    lines_.push_back(previous_[lines_.size()]);
  } else if (const WireLine* known = cache_->find(line)) {
    lines_.push_back(known);
  } else {
    next_.secrets.add(line);
  }
  bytes_ += line.size() + 1;
}

void AdReceiver::give_up_on(std::string_view line, std::string note) {
  if (next_.problem.empty()) next_.problem = std::move(note);
  const std::size_t equals = line.substr(0, classad::kShortLineBytes).find('=');
  if (equals != std::string_view::npos && !name_part(line).empty())
    keep(wire_line(name_part(line), classad::Value::error()));
}

AdReceiver::Received AdReceiver::finish() {
  if (!next_.problem.empty())
    keep(wire_line(classad::kUnreadableNote.spelling(), classad::Value::string(next_.problem)));
  next_.ad = cache_->assemble(lines_, *arena_);
  previous_.swap(lines_);
  lines_.clear();
  bytes_ = 0;
  return std::exchange(next_, {});
}

std::string wire_line(std::string_view name, const classad::Value& value) {
  return wire_line(name, classad::Literal{value});
}

std::string wire_line(std::string_view name, const classad::Expr& expr) {
  std::string line = fmt::format("{} = ", name);
  append(line, expr, classad::Syntax::old_strings);
  return line;
}

}  // namespace parley::pool
