#include "negotiator/cycle/policies/spread/spread_spec.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "classad/ascii.hpp"
#include "negotiator/ads/attributes.hpp"

namespace parley::cycle {
namespace {

using classad::Name;
using classad::Type;
using classad::Value;

constexpr std::size_t kMaxConstraints = 32;
constexpr Name kFields[] = {Name{"Key"}, Name{"MaxSkew"}, Name{"Hard"}};

class SpecReader {
 public:
  SpecReader(const classad::Ad& job, std::span<const std::string> keys, classad::Evaluator& evaluator,
             classad::ExprPool& expressions)
      : job_{job}, keys_{keys}, evaluator_{evaluator}, expressions_{expressions} {}

  SpreadSpec run() && {
    if (const auto set = evaluator_.attribute(attr::kSpreadSet, job_).text()) spec_.set = ascii::lower(*set);
    spec_.problem = read_list();
    return std::move(spec_);
  }

 private:
  // These return the problem, if there is one.
  std::string read_list() {
    const Value list = evaluator_.attribute(attr::kSpreadBy, job_);
    if (list.is(Type::undefined)) return "";
    if (!list.is(Type::list)) return R"(SpreadBy is no list, such as { [Key = "Machine"] })";
    if (!spec_.set) return "the job has SpreadBy, but no SpreadSet that is a string";
    const std::size_t count = list.as_list().items.size();
    if (count > kMaxConstraints)
      return fmt::format("SpreadBy has more than the limit of {} entries", kMaxConstraints);
    for (std::size_t i = 0; i < count; ++i) {
      if (const std::string problem = read_entry(i); !problem.empty())
        return fmt::format("entry {} of SpreadBy {}", i + 1, problem);
    }
    return "";
  }

  std::string read_entry(std::size_t index) {
    const Value entry = part(index, "");
    if (!entry.is(Type::ad)) return R"(is no ad, such as [Key = "Machine"])";
    for (const Name& field : entry.as_ad().ad->layout().names()) {
      if (std::ranges::count(kFields, field) == 0)
        spec_.warning =
            fmt::format("SpreadBy has no field {:.100}; it has Key, MaxSkew and Hard", field.spelling());
    }
    const auto name = part(index, ".Key").text();
    if (!name) return "has no Key that is a string";
    const auto key =
        std::ranges::find_if(keys_, [&](const std::string& each) { return ascii::iequals(each, *name); });
    if (key == keys_.end())
      return fmt::format("has the key {:.100}, but PARLEY_SPREAD_KEYS lists only {}", *name,
                         fmt::join(keys_, ", "));

    SpreadConstraint& constraint = spec_.constraints.emplace_back();
    constraint.key = key - keys_.begin();
    if (const Value skew = part(index, ".MaxSkew"); !skew.is(Type::undefined)) {
      if (!skew.is(Type::integer) || skew.as_integer() < 1)
        return "has a MaxSkew that is no whole number from 1 up";
      constraint.max_skew = skew.as_integer();
    }
    const Value hard = part(index, ".Hard");
    if (!hard.is(Type::undefined) && !hard.is(Type::boolean))
      return "has a Hard that is neither true nor false";
    constraint.hard = hard.holds();
    return "";
  }

  Value part(std::size_t index, std::string_view field) {
    const std::string text = fmt::format("MY.SpreadBy[{}]{}", index, field);
    return evaluator_.evaluate(expressions_.parse(text, classad::Syntax::new_strings), job_);
  }

  const classad::Ad& job_;
  std::span<const std::string> keys_;
  classad::Evaluator& evaluator_;
  classad::ExprPool& expressions_;
  SpreadSpec spec_;
};

}  // namespace

SpreadSpec read_spread_spec(const classad::Ad& job, std::span<const std::string> keys,
                            classad::Evaluator& evaluator, classad::ExprPool& expressions) {
  return SpecReader{job, keys, evaluator, expressions}.run();
}

}  // namespace parley::cycle
