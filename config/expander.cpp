#include "config/expander.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "config/functions.hpp"
#include "config/host.hpp"

namespace parley::config {
namespace {

bool is_dollar(const Reference& reference) {
  return reference.function.empty() && ascii::iequals(reference.body, "DOLLAR");
}

/// Replaces each $(DOLLAR) with a dollar sign. This comes last, so that the sign cannot begin a reference.
std::string with_dollars(std::string_view text, Budget& budget) {
  std::string result;
  std::size_t copied = 0;
  while (const auto reference = next_reference(text, copied, budget)) {
    result.append(text.substr(copied, reference->begin - copied)).push_back('$');
    copied = reference->end;
  }
  return result.append(text.substr(copied));
}

}  // namespace

std::string as_literal(std::string_view text) {
  std::string literal;
  for (const char c : text) literal += c == '$' ? std::string_view{"$(DOLLAR)"} : std::string_view{&c, 1};
  return literal;
}

std::string Expander::value(std::string_view name) {
  return with_dollars(paste_macro(name), budget_);
}

std::string Expander::expand(std::string_view text) {
  return with_dollars(paste(text), budget_);
}

const std::string& Expander::paste_macro(std::string_view name) {
  if (const auto found = done_.find(name); found != done_.end()) return found->second;
  if (std::ranges::any_of(open_, [&](std::string_view each) { return ascii::iequals(each, name); })) {
    refuse_circle(name);
  }
  open_.push_back(name);
  std::optional<std::string> text =
      network_identity(name, [this](std::string_view knob) { return value(knob); });
  if (text) {
    budget_.spend(Budget::kPerFile);
  } else {
    text = paste(macros_.raw(name));
  }
  open_.pop_back();
  budget_.spend(Budget::kPerStatement + text->size() * Budget::kPerByteKept);
  return done_.emplace(name, std::move(*text)).first->second;
}

std::string Expander::paste(std::string_view text) {
  if (++depth_ > kMaxReferenceDepth) {
    throw Refusal{fmt::format("references nest past the limit of {}", kMaxReferenceDepth)};
  }
  std::string current{text};
  // Pasting can complete a reference, as in $(QUOTA_$(WHO)), so it goes on until nothing changes.
  while (true) {
    std::string next;
    std::size_t copied = 0;
    for (std::size_t from = 0; const auto reference = next_reference(current, from, budget_);) {
      from = reference->end;
      if (is_dollar(*reference)) continue;
      grow(next, std::string_view{current}.substr(copied, reference->begin - copied), budget_);
      grow(next, replacement(*reference), budget_);
      copied = from;
    }
    if (copied == 0) break;
    grow(next, std::string_view{current}.substr(copied), budget_);
    current = std::move(next);
  }
  --depth_;
  return current;
}

std::string Expander::replacement(const Reference& reference) {
  if (reference.function.empty()) {
    if (const auto fallback = reference.fallback(); fallback && macros_.raw(reference.name()).empty()) {
      const std::string& identity = paste_macro(reference.name());
      return identity.empty() ? paste(*fallback) : identity;
    }
    return paste_macro(reference.name());
  }
  const auto look_up = [this](std::string_view name) -> std::optional<std::string> {
    const std::string& text = paste_macro(name);
    budget_.spend(text.size() * Budget::kPerByteScanned);
    if (text.empty() && macros_.find(name) == nullptr) return std::nullopt;
    return text;
  };
  return call_function(reference.function, paste(reference.body), look_up, budget_);
}

void Expander::refuse_circle(std::string_view name) const {
  std::string circle;
  const auto first =
      std::ranges::find_if(open_, [&](std::string_view each) { return ascii::iequals(each, name); });
  for (auto each = first; each != open_.end(); ++each) {
    const Macro* macro = macros_.find(*each);
    circle += fmt::format("{} ({}) -> ", *each, macro == nullptr ? "default" : to_string(macro->place));
  }
  throw Refusal{fmt::format("macros refer to each other: {}{}", circle, name)};
}

}  // namespace parley::config
