#include "negotiator/pool/client/wire_ads.hpp"

#include <fmt/core.h>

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

const WireLine* LineCache::find(std::string_view text) {
  if (const auto found = lines_.find(text); found != lines_.end()) return found->second;
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || name_part(text).empty())
    throw InputError{{}, "a line is not `Name = expression`"};
  if (classad::is_private(Name{name_part(text)})) return nullptr;

  const std::string_view kept = arena_.copy(text);
  const std::string_view value = ascii::trim(kept.substr(equals + 1));
  const classad::Expr* definition = nullptr;
  try {
    const auto literal = classad::quick_literal(value);
    definition = literal ? &arena_.make<classad::Literal>(*literal)
                         : &expressions_.parse(value, classad::Syntax::old_strings);
  } catch (const InputError& error) {
    throw InputError{{},
                     fmt::format("{:.80} does not parse: {}", name_part(text), error.diagnostic().message)};
  }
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
  // Consecutive ads are much alike, and comparing is cheaper than hashing.
  if (lines_.size() < previous_.size() && previous_[lines_.size()]->text == line) {
    lines_.push_back(previous_[lines_.size()]);
    return;
  }
  try {
    if (const WireLine* known = cache_->find(line)) {
      lines_.push_back(known);
    } else {
      next_.secrets.add(line);
    }
  } catch (const InputError& error) {
    next_.problem = error.what();
  }
}

AdReceiver::Received AdReceiver::finish() {
  next_.ad = cache_->assemble(lines_, *arena_);
  previous_ = next_.ad.lines;
  lines_.clear();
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
