#include "classad/expr_pool.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <string>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "classad/grammar.hpp"
#include "classad/tree_builder.hpp"

namespace parley::classad {

struct ExprPool::State {
  using Trees = boost::unordered_flat_map<std::string_view, const Expr*, TextHash>;

  std::mutex mutex;
  NodeTable nodes;
  TreeBuilder builder{nodes};
  Arena texts;
  std::array<Trees, 2> trees;  ///< By syntax.
};

std::string too_large(std::string_view what, std::size_t limit) {
  return "the " + std::string{what} + " exceeds the size limit of " + std::to_string(limit >> 20) + " MiB";
}

Place place_after(std::string_view text, Place start) {
  const auto line_end = text.rfind('\n');
  if (line_end == std::string_view::npos) {
    start.column = std::max<std::size_t>(start.column, 1) + text.size();
    start.line = std::max<std::size_t>(start.line, start.file.empty() ? 1 : 0);
  } else {
    start.column = text.size() - line_end;
    start.line =
        std::max<std::size_t>(start.line, 1) + static_cast<std::size_t>(std::ranges::count(text, '\n'));
  }
  return start;
}

ExprPool::ExprPool() : state_{std::make_unique<State>()} {}
ExprPool::~ExprPool() = default;

const Expr& ExprPool::parse(std::string_view text, Syntax syntax, const Place& start) {
  if (text.size() > kMaxExpressionBytes)
    throw LimitError{start, too_large("expression", kMaxExpressionBytes)};
  const std::scoped_lock lock{state_->mutex};
  auto& trees = state_->trees[static_cast<std::size_t>(syntax)];
  if (const auto known = trees.find(text); known != trees.end()) return *known->second;
  try {
    state_->builder.start(syntax);
    match_expression(text, state_->builder);
  } catch (const PastLimit& error) {
    throw LimitError{place_after({text.data(), error.at}, start), error.what()};
  } catch (const SyntaxError& error) {
    throw InputError{place_after({text.data(), error.at}, start), error.what()};
  }
  return *trees.emplace(state_->texts.copy(text), &state_->builder.result()).first->second;
}

const Record& ExprPool::take_ad(std::string_view& text, const Place& start) {
  const std::scoped_lock lock{state_->mutex};
  const std::string_view allowed = text.substr(0, kMaxAdBytes);
  try {
    state_->builder.start(Syntax::new_strings);
    text.remove_prefix(match_ad(allowed, state_->builder));
  } catch (const SyntaxError& error) {
    constexpr std::size_t kLongestToken = 64;
    const std::string_view read{text.data(), error.at};
    const bool stopped_by_limit =
        allowed.size() < text.size() && read.size() + kLongestToken > allowed.size();
    if (stopped_by_limit) throw LimitError{start, too_large("ad", kMaxAdBytes)};
    if (dynamic_cast<const PastLimit*>(&error) != nullptr)
      throw LimitError{place_after(read, start), error.what()};
    throw InputError{place_after(read, start), error.what()};
  }
  return *state_->builder.result().as<Record>();
}

const Expr& ExprPool::literal(Value value) {
  const std::scoped_lock lock{state_->mutex};
  return state_->nodes.literal(value);
}

const Expr& ExprPool::list(std::span<const Expr* const> items) {
  const std::scoped_lock lock{state_->mutex};
  return state_->nodes.list(items);
}

const Record& ExprPool::record(std::span<const std::string_view> names,
                               std::span<const Expr* const> definitions) {
  const std::scoped_lock lock{state_->mutex};
  std::vector<Name> interned;
  interned.reserve(names.size());
  for (const std::string_view spelling : names) interned.push_back(state_->nodes.name(spelling));
  return state_->nodes.record(interned, definitions);
}

std::size_t ExprPool::size() const {
  const std::scoped_lock lock{state_->mutex};
  std::size_t bytes = state_->nodes.size() + state_->texts.size();
  for (const auto& trees : state_->trees) bytes += trees.bucket_count() * sizeof(State::Trees::value_type);
  return bytes;
}

const Expr& Deferred::parse() const {
  try {
    const Expr& tree = source->pool->parse(text, Syntax::old_strings);
    parsed.store(&tree, std::memory_order_release);
    return tree;
  } catch (const InputError& error) {
    // The file's name is copied only now, as most texts parse.
    Diagnostic located = error.diagnostic();
    const std::size_t offset = std::max<std::size_t>(located.place.column, 1) - 1;
    located.place = {std::string{source->file}, source->first_line + line, column + offset};
    throw InputError{std::move(located)};
  }
}

}  // namespace parley::classad
