#include "negotiator/cycle/why/attribute_edits.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "classad/literal_text.hpp"
#include "classad/print.hpp"
#include "negotiator/cycle/why/cause_text.hpp"

namespace parley::cycle {
namespace {

using classad::Expr;
using classad::Name;
using classad::Value;

constexpr std::size_t kMaxValues = 24;

bool starts_with_any(const Name& name, std::span<const std::string_view> prefixes) {
  return std::ranges::any_of(
      prefixes, [&](std::string_view prefix) { return ascii::istarts_with(name.spelling(), prefix); });
}

/// False for what the schedd or the negotiator sets, and for what decides whose job it is and when its turn
/// comes.
bool is_users_to_set(const Name& name) {
  constexpr std::string_view kPrefixes[] = {"AccountingGroup",
                                            "AcctGroup",
                                            "AuthToken",
                                            "ClusterId",
                                            "ConcurrencyLimits",
                                            "Deferral",
                                            "DiskUsage",
                                            "FileSystemDomain",
                                            "GlobalJobId",
                                            "ImageSize",
                                            "JobPrio",
                                            "JobStatus",
                                            "JobUniverse",
                                            "MemoryUsage",
                                            "Num",
                                            "Owner",
                                            "ProcId",
                                            "QDate",
                                            "Require",
                                            "Schedd",
                                            "Scheduler",
                                            "Submitt",
                                            "x509"};
  return name != attr::kUser && !is_request(name) && !starts_with_any(name, kPrefixes);
}

std::optional<double> as_number(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() && std::isfinite(number)
             ? std::optional{number}
             : std::nullopt;
}

/// The values that a test may be asking for, as literals.
struct Candidates {
  void add(const std::string& literal) {
    if (const auto number = as_number(literal)) {
      numbers.push_back(literal);
      for (const double step : {-1, 1})
        numbers.push_back(classad::to_string(match::amount_value(*number + step)));
    } else if (literal.starts_with('"') && literal.ends_with('"') &&
               literal.find('\\') == std::string::npos) {
      // A list is asked for one of its items.
      for (const std::string_view item : ascii::items(literal, "\","))
        texts.push_back(classad::to_string(Value::string(ascii::trim(item))));
    }
  }

  void add_literals(const Expr& whole) {
    for (std::vector<const Expr*> pending{&whole};
         !pending.empty() && numbers.size() + texts.size() < kMaxValues;) {
      const Expr& expr = *pending.back();
      pending.pop_back();
      std::span<const Expr* const> parts;
      if (const auto* operation = expr.as<classad::Operation>()) parts = operation->operands;
      if (const auto* call = expr.as<classad::Call>()) parts = call->arguments;
      if (const auto* list = expr.as<classad::ListExpr>()) parts = list->items;
      if (const auto* literal = expr.as<classad::Literal>()) add(classad::to_string(literal->value));
      pending.insert(pending.end(), parts.rbegin(), parts.rend());
    }
  }

  std::vector<std::string> numbers;
  std::vector<std::string> texts;
};

bool is_ordinary_integer(double number) {
  return number == std::floor(number) && std::abs(number) < 1e15;
}

Change setting_of(const std::string& attribute, const std::string& value,
                  std::optional<std::int64_t> present) {
  if (const auto number = as_number(value); present && number && is_ordinary_integer(*number))
    return {Change::Kind::number, attribute, static_cast<std::int64_t>(*number)};
  return {Change::Kind::attribute, attribute, 0, value, fmt::format("setting {} = {}", attribute, value)};
}

void add_settings(const Name& name, const classad::Ad& job, const Candidates& of_slot,
                  const Candidates& written, std::vector<Change>& edits) {
  const std::string subject{name.spelling()};
  const Expr* present = job.find(name);
  const auto* literal = present != nullptr ? present->as<classad::Literal>() : nullptr;
  const Value value = literal != nullptr ? literal->value : Value{};
  const auto add = [&](std::string expression, std::string words) {
    edits.push_back({Change::Kind::attribute, subject, 0, std::move(expression), std::move(words)});
  };
  const auto set = [&](const std::vector<std::string>& values) {
    for (const std::string& each : values | std::views::take(kMaxValues)) {
      // No job takes no time at all, or less than that.
      if (value.number() > 0 && as_number(each).value_or(1) <= 0) continue;
      edits.push_back(setting_of(subject, each, literal_integer(job, subject)));
    }
  };
  if (const auto text = value.text(); text && as_number(*text))
    add(std::string{*text}, fmt::format("writing {} = {} without quotes", subject, *text));
  if (present == nullptr || value.text() == "")
    add(R"("something")", fmt::format("giving {} a value", subject));
  const bool is_truth = value.is(classad::Type::boolean);
  if (!is_truth) {
    set(of_slot.numbers);
    set(of_slot.texts);
    set(written.numbers);
    if (value.number()) set({"1"});
  }
  if (present != nullptr) edits.push_back(removal_of(subject));
  set(written.texts);
  if (is_truth || !value.number()) set({"true", "false"});
}

Change without_clause(const Name& attribute, std::span<const Expr* const> clauses, const Expr& dropped) {
  std::vector<std::string> kept;
  for (const Expr* clause : clauses) {
    if (clause != &dropped) kept.push_back("(" + classad::to_string(*clause) + ")");
  }
  return {Change::Kind::attribute,
          std::string{attribute.spelling()},
          0,
          kept.empty() ? "true" : fmt::format("{}", fmt::join(kept, " && ")),
          fmt::format("dropping {} from {}", text_of(dropped), attribute.spelling()),
          true};
}

/// Without such a clause the job could get a slot that lacks what it needs, such as a GPU.
bool asks_for_resources(const Expr& clause, const PoolResources& resources) {
  return std::ranges::any_of(match::mentions_of(clause).names, [&](const match::Mention& mention) {
    const auto is_named = [&](const match::Resource& each) {
      return each.name == mention.name || each.available == mention.name;
    };
    return is_request(mention.name) || mention.name == attr::kGpus ||
           std::ranges::any_of(resources.list(), is_named);
  });
}

/// condor_submit adds such clauses for what the job cannot run without.
bool is_vital(const Expr& clause) {
  constexpr std::string_view kPrefixes[] = {"Deferral",
                                            "FileSystemDomain",
                                            "HasContainer",
                                            "HasDocker",
                                            "HasEncryptExecuteDirectory",
                                            "HasFileTransfer",
                                            "HasJava",
                                            "HasJobDeferral",
                                            "HasJobTransferPlugins",
                                            "HasPerFileEncryption",
                                            "HasSelfCheckpointTransfers",
                                            "HasSingularity",
                                            "HasVM"};
  return std::ranges::any_of(match::mentions_of(clause).names, [&](const match::Mention& each) {
    return starts_with_any(each.name, kPrefixes);
  });
}

/// Mends the names that no slot has, but that are nearly those of this slot's attributes.
void add_spellings(const std::vector<Name>& of_slot, const classad::Ad& job, const match::Slot& slot,
                   const SlotList& pool, std::vector<Change>& edits) {
  for (const Name& name : of_slot | std::views::take(4)) {
    if (std::ranges::any_of(pool, [&](const match::Slot* each) { return each->ad.defines(name); })) continue;
    const auto meant = likely_meant(name, slot.ad);
    if (!meant || !classad::is_identifier(*meant)) continue;
    const std::string requirements = classad::to_string(*job.find(attr::kRequirements));
    edits.push_back({Change::Kind::attribute, std::string{attr::kRequirements.spelling()}, 0,
                     boost::replace_all_copy(requirements, name.spelling(), *meant),
                     fmt::format("writing {} for {} in Requirements", *meant, name.spelling()), true});
  }
}

/// A program that is built for a platform which the pool has would not run on another.
bool picks_a_platform(const Expr& clause, JobProbe& probe, const SlotList& pool) {
  const auto is_platform = [](const match::Mention& each) {
    return each.name == Name{"Arch"} || each.name == Name{"OpSys"};
  };
  return std::ranges::any_of(match::mentions_of(clause).names, is_platform) &&
         std::ranges::any_of(pool, [&](const match::Slot* slot) {
           return probe.value({*slot, probe.job()}, clause, match::Side::job).holds();
         });
}

}  // namespace

std::optional<std::int64_t> literal_integer(const classad::Ad& job, std::string_view attribute) {
  const Expr* definition = job.find(Name{attribute});
  const auto* literal = definition != nullptr ? definition->as<classad::Literal>() : nullptr;
  if (literal == nullptr || !literal->value.is(classad::Type::integer)) return std::nullopt;
  const std::int64_t number = literal->value.as_integer();
  return is_ordinary_integer(static_cast<double>(number)) ? std::optional{number} : std::nullopt;
}

Change removal_of(std::string_view attribute) {
  return {Change::Kind::attribute,
          std::string{attribute},
          0,
          "undefined",
          fmt::format("removing {}", attribute),
          true};
}

std::vector<Change> attribute_edits(const Cause& cause, JobProbe& probe, const classad::Ad& variant,
                                    const match::Slot& slot, const SlotList& pool) {
  std::vector<Change> edits;
  if (cause.kind == Cause::Kind::shortage) return edits;
  const AttributesRead read = attributes_read(cause, probe, slot, pool);
  // What led to the test says nothing of the value that it asks for.
  Cause test = cause;
  test.since = {};
  const std::vector<Name> compared_with = attributes_read(test, probe, slot, pool).of_slot;
  Candidates of_slot;
  for (const Name& name : compared_with | std::views::take(kMaxValues)) {
    for (const std::string& value : slot_values(cause, name, probe, slot)) of_slot.add(value);
  }
  Candidates written;
  written.add_literals(*cause.term.expr);
  for (const Name& name : read.of_job | std::views::filter(is_users_to_set) | std::views::take(4))
    add_settings(name, variant, of_slot, written, edits);

  if (cause.kind == Cause::Kind::device) {
    const auto clauses = operands_of(*variant.find(attr::kRequireGpus), classad::Op::logical_and);
    edits.push_back(without_clause(attr::kRequireGpus, clauses, *cause.term.expr));
  } else if (cause.job_clause) {
    add_spellings(compared_with, variant, slot, pool, edits);
    std::vector<const Expr*> clauses;
    for (const match::Clause& clause : match::clauses_of(variant)) clauses.push_back(clause.expr);
    const Expr& clause = *clauses[*cause.job_clause];
    if (!is_vital(clause) && !asks_for_resources(clause, probe.resources()) &&
        !picks_a_platform(clause, probe, pool))
      edits.push_back(without_clause(attr::kRequirements, clauses, clause));
  }
  return edits;
}

}  // namespace parley::cycle
