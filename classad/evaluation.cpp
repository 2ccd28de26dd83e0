// What an evaluation spends, and what an Evaluator remembers between evaluations.
#include "classad/evaluation.hpp"

#include <algorithm>
#include <optional>
#include <random>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include "classad/diagnostic.hpp"
#include "classad/expr_pool.hpp"
#include "classad/pattern.hpp"
#include "classad/walk.hpp"

namespace parley::classad {
namespace {

constexpr std::size_t kMaxCachedTexts = 4096;
constexpr std::size_t kMaxCachedBytes = std::size_t{8} << 20;
constexpr std::size_t kMaxComputedNames = 65'536;
constexpr std::size_t kMaxComputedBytes = std::size_t{4} << 20;

// Prices in steps, set so that each takes about as long as a node.
constexpr std::uint64_t kStepsToParse = 100;
constexpr std::uint64_t kStepsToParseByte = 8;
constexpr std::uint64_t kStepsToRefuse = 2000;
constexpr std::uint64_t kStepsToCompile = 1000;
constexpr std::uint64_t kStepsToCompileByte = 4;
constexpr std::uint64_t kStepsToPrintNode = 4;

/// The options that change a compiled pattern, in one order.
std::string compile_options(std::string_view options) {
  std::string letters;
  for (const char letter : std::string_view{"imsx"}) {
    if (options.find(letter) != std::string_view::npos) letters += letter;
  }
  return letters;
}

}  // namespace

/// What it cost to make a cached thing, and the evaluation that last paid.
struct Evaluation::Receipt {
  std::uint64_t steps = 0;
  std::uint64_t evaluation = 0;
};

struct Evaluation::Memory {
  struct Parsed {
    const Expr* tree = nullptr;
    Receipt receipt;
  };
  struct Compiled {
    std::unique_ptr<Pattern> pattern;
    Receipt receipt;
  };
  /// Emptied as a whole, and only between evaluations.
  struct Caches {
    Arena texts;
    std::optional<ExprPool> pool;
    boost::unordered_flat_map<std::string_view, Parsed> parsed;
    boost::unordered_flat_map<std::pair<std::string_view, std::string>, Compiled> compiled;
    std::size_t pattern_bytes = 0;

    [[nodiscard]] bool full() const {
      return parsed.size() + compiled.size() > kMaxCachedTexts ||
             texts.size() + pattern_bytes + (pool ? pool->size() : 0) > kMaxCachedBytes;
    }
  };

  std::optional<Caches> caches;
  bool caches_full = false;
  std::optional<std::mt19937_64> generator;
  Arena spellings;
  std::vector<Name> names;
  boost::unordered_flat_set<Name> known_names;

  Caches& cached() { return caches ? *caches : caches.emplace(Arena{}); }
};

Evaluation::Evaluation(const Environment& environment)
    : target_{.target = &my_},
      environment_{environment},
      now_{Value::integer(environment.now)},
      memory_{std::make_unique<Memory>()} {}

Evaluation::~Evaluation() = default;

void Evaluation::tidy() {
  untidy_ = false;
  scratch_.clear();
  if (std::exchange(memory_->caches_full, false)) memory_->caches.reset();
}

Value Evaluation::abandon(Limit limit) {
  if (limit_ == Limit::none) limit_ = limit;
  last_step_ = 0;
  return Value::error();
}

bool Evaluation::reserve(std::size_t bytes) {
  untidy_ = true;
  if (scratch_.size() + bytes > kMaxScratch) abandon(Limit::memory);
  return limit_ == Limit::none && charge(1 + (bytes / (4 * kBytesPerStep)));
}

bool Evaluation::charge_tree(const Expr& expr) {
  walk(expr, [&](const Expr& node) {
    std::size_t bytes = 0;
    if (const auto* literal = node.as<Literal>()) bytes = literal->value.text().value_or("").size();
    if (const auto* reference = node.as<Reference>()) bytes = reference->name.spelling().size();
    if (const auto* call = node.as<Call>()) bytes = call->name.spelling().size();
    if (const auto* record = node.as<Record>()) {
      for (const Name& name : record->ad->layout().names()) bytes += name.spelling().size();
    }
    return charge(kStepsToPrintNode + (bytes / 4)) ? Walk::descend : Walk::stop;
  });
  return limit_ == Limit::none;
}

const Expr& Evaluation::hold(Value value) {
  reserve(sizeof(ListExpr));
  if (!value.is(Type::list) && !value.is(Type::ad)) return scratch_.make<Literal>(value);
  const Expr node{.kind = value.is(Type::list) ? Kind::list : Kind::record, .constant = false};
  const Expr& held = value.is(Type::list)
                         ? static_cast<const Expr&>(scratch_.make<ListExpr>(node, value.as_list().items))
                         : scratch_.make<Record>(node, value.as_ad().ad);
  // The tree is shared, but whoever prints the list pays for every copy.
  charge_tree(held);
  return held;
}

// Whether a limit is hit must not depend on what is cached. So each evaluation's allowance shrinks by the
// full price once, though steps() counts only the work that was done.
bool Evaluation::pay(Receipt& receipt) {
  if (std::exchange(receipt.evaluation, first_step_) != first_step_)
    last_step_ -= std::min(last_step_, receipt.steps);
  return charge(0);
}

const Expr* Evaluation::parse(std::string_view text) {
  if (!charge_bytes(text.size())) return nullptr;
  auto& caches = memory_->cached();
  if (const auto found = caches.parsed.find(text); found != caches.parsed.end())
    return pay(found->second.receipt) ? found->second.tree : nullptr;

  Memory::Parsed parsed{nullptr, {kStepsToParse + (kStepsToParseByte * text.size()), first_step_}};
  if (!charge(parsed.receipt.steps)) return nullptr;
  text = caches.texts.copy(text);
  if (!caches.pool) caches.pool.emplace();
  try {
    parsed.tree = &caches.pool->parse(text, Syntax::new_strings);
    // Names inside a list or an ad are looked up after eval() has returned.
    walk(*parsed.tree, [&](const Expr& node) {
      if (const auto* reference = node.as<Reference>()) note_computed(reference->name, false);
      return Walk::descend;
    });
  } catch (const InputError&) {
    parsed.receipt.steps += kStepsToRefuse;
    charge(kStepsToRefuse);
  }
  caches.parsed.emplace(text, parsed);
  memory_->caches_full = caches.full();
  untidy_ = true;
  return parsed.tree;
}

Value Evaluation::evaluate_text(std::string_view text, const Scope& scope) {
  const Expr* tree = parse(text);
  if (tree == nullptr) return Value::error();
  const bool was_inside = std::exchange(inside_eval_, true);
  const Value value = follow(*tree, scope);
  inside_eval_ = was_inside;
  return value;
}

const Pattern* Evaluation::pattern(std::string_view text, std::string_view options) {
  if (!charge(4) || !charge_bytes(text.size() + options.size())) return nullptr;
  auto& caches = memory_->cached();
  std::pair key{text, compile_options(options)};
  if (const auto found = caches.compiled.find(key); found != caches.compiled.end())
    return pay(found->second.receipt) ? found->second.pattern.get() : nullptr;

  Memory::Compiled compiled{nullptr, {kStepsToCompile + text.size(), first_step_}};
  if (!charge(compiled.receipt.steps)) return nullptr;
  std::uint64_t more = kStepsToRefuse;
  try {
    compiled.pattern = std::make_unique<Pattern>(text, key.second);
    more = kStepsToCompileByte * compiled.pattern->size();
    caches.pattern_bytes += 16 * compiled.pattern->size();  // With its machine code.
  } catch (const InputError&) {
    compiled.pattern = nullptr;
  }
  compiled.receipt.steps += more;
  key.first = caches.texts.copy(text);
  const Pattern* pattern = caches.compiled.emplace(key, std::move(compiled)).first->second.pattern.get();
  memory_->caches_full = caches.full();
  untidy_ = true;
  return charge(more) ? pattern : nullptr;
}

std::uint64_t Evaluation::random_bits() {
  auto& generator = memory_->generator;
  if (!generator) generator.emplace(static_cast<std::uint64_t>(environment_.now));
  return (*generator)();
}

void Evaluation::note_computed(const Name& name, bool found) {
  Memory& memory = *memory_;
  if (memory.known_names.contains(name)) return;
  // An expression can invent any number of names, but those that it finds are as few as the ads' own.
  const bool room = memory.names.size() < kMaxComputedNames &&
                    memory.spellings.size() + name.spelling().size() <= kMaxComputedBytes;
  if (!room && !found) return;
  memory.known_names.insert(memory.names.emplace_back(memory.spellings.copy(name.spelling())));
}

std::span<const Name> Evaluation::computed_names() const {
  return memory_->names;
}

}  // namespace parley::classad
