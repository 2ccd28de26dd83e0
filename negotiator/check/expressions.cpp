#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "classad/walk.hpp"
#include "config/knobs.hpp"
#include "config/spelling.hpp"
#include "negotiator/check/parts.hpp"
#include "negotiator/check/usual_attributes.hpp"

namespace parley::check {
namespace {

using classad::Keyword;
using config::Configuration;
using Kinds = std::vector<AdKind>;

/// The ads in which a knob is evaluated. A constraint has one, which it may call MY or TARGET.
struct Scope {
  std::string_view knob;
  AdKind my;
  AdKind target;
};

constexpr std::string_view kPartitionFamily = "PARLEY_PARTITION_<partition>";

constexpr Scope kScopes[] = {
    {"NEGOTIATOR_SLOT_CONSTRAINT", AdKind::slot, AdKind::slot},
    {"NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT", AdKind::slot, AdKind::slot},
    {kPartitionFamily, AdKind::slot, AdKind::slot},
    {"SLOT_WEIGHT", AdKind::slot, AdKind::slot},
    {"NEGOTIATOR_SUBMITTER_CONSTRAINT", AdKind::submitter, AdKind::submitter},
    {"NEGOTIATOR_JOB_CONSTRAINT", AdKind::job, AdKind::job},
    {"SCHEDD_SLOT_WEIGHT", AdKind::job, AdKind::job},
    {"PARLEY_RESERVATION_REQUIREMENTS", AdKind::job, AdKind::job},
    {"NEGOTIATOR_PRE_JOB_RANK", AdKind::slot, AdKind::job},
    {"NEGOTIATOR_POST_JOB_RANK", AdKind::slot, AdKind::job},
    {"PREEMPTION_REQUIREMENTS", AdKind::slot, AdKind::job},
    {"PREEMPTION_RANK", AdKind::slot, AdKind::job},
};

struct KindFacts {
  std::string_view plural;
  std::string_view list;  ///< The knob by which a site adds attributes to such ads.
  std::optional<NameSet> KnownAds::* seen;
};

constexpr std::array kAllKinds{AdKind::slot, AdKind::job, AdKind::submitter};

const KindFacts& facts_of(AdKind kind) {
  static constexpr std::array<KindFacts, kAllKinds.size()> kFacts{
      {{"slots", "STARTD_ATTRS", &KnownAds::slots},
       {"jobs", "SUBMIT_ATTRS", &KnownAds::jobs},
       {"submitters", "SCHEDD_ATTRS", &KnownAds::submitters}}};
  return kFacts.at(static_cast<std::size_t>(kind));
}

std::string plurals_of(const Kinds& kinds) {
  std::vector<std::string_view> words;
  for (const AdKind kind : kinds) words.push_back(facts_of(kind).plural);
  return fmt::format("{}", fmt::join(words, " or "));
}

struct AttributeRead {
  std::string name;
  Keyword scope;  ///< None for a bare name.
};

struct NamesRead {
  std::vector<AttributeRead> attributes;
  NameSet unknown_functions;
};

NamesRead names_read_by(const classad::Expr& root) {
  using classad::Name;
  NamesRead found;
  classad::walk(root, [&](const classad::Expr& node) {
    // Inside a nested ad, and in the calls that evaluate in one, names mean that ad's attributes.
    if (node.as<classad::Record>() != nullptr) return classad::Walk::skip;
    if (const auto* call = node.as<classad::Call>()) {
      if (call->function == nullptr) found.unknown_functions.emplace(call->name.spelling());
      if (call->name == Name{"countMatches"} || call->name == Name{"evalInEachContext"})
        return classad::Walk::skip;
    }
    const auto* reference = node.as<classad::Reference>();
    if (reference == nullptr || keyword_of(reference->name) != Keyword::none) return classad::Walk::descend;
    const auto* base = reference->base != nullptr ? reference->base->as<classad::Reference>() : nullptr;
    const Keyword scope = base != nullptr ? keyword_of(base->name) : Keyword::none;
    if (reference->base == nullptr || scope == Keyword::my || scope == Keyword::target)
      found.attributes.push_back({std::string{reference->name.spelling()}, scope});
    return classad::Walk::descend;
  });
  return found;
}

/// The attributes that any daemon is told to add to its ads, by STARTD_ATTRS, SLOT1_STARTD_ATTRS and their
/// kin.
NameSet site_attributes(const Configuration& knobs) {
  NameSet names;
  for (const std::string& list : knobs.names()) {
    const std::string upper = ascii::upper(list);
    if (!upper.ends_with("_ATTRS") && !upper.ends_with("_EXPRS")) continue;
    try {
      for (const std::string& name : knobs.list(list))
        names.insert(name.substr(name.starts_with('+') ? 1 : 0));
    } catch (const InputError&) {
      continue;  // The daemon that reads the list reports it.
    }
  }
  return names;
}

/// The usual attribute that the name is one slip away from. A site's own may be as near, so those that are
/// short, numbered or named like a resource (RequestTPUs) are left alone.
std::optional<std::string_view> attribute_meant(std::string_view name, const Kinds& kinds) {
  constexpr std::size_t kShortest = 6;
  const bool is_numbered = name.find_first_of("0123456789") != std::string_view::npos;
  if (name.size() < kShortest || is_numbered || ascii::lower(name).ends_with("pus")) return std::nullopt;
  std::vector<std::string_view> usual;
  for (const AdKind kind : kinds)
    usual.insert(usual.end(), usual_attributes(kind).begin(), usual_attributes(kind).end());
  return config::nearest_word(name, usual, 1);
}

bool is_macro(const Configuration& knobs, std::string_view name) try {
  if (knobs.assignment_of(name) != nullptr) return !knobs.raw(name).empty();
  // A built-in macro in mixed case, such as IsWindows, may well share its name with a site's attribute.
  return (name == ascii::upper(name) || name.ends_with("Timer")) && knobs.text(name).has_value();
} catch (const InputError&) {
  return true;
}

class ExpressionCheck {
 public:
  ExpressionCheck(Inspection& inspection, const KnownAds& ads)
      : inspection_{inspection}, ads_{ads}, of_site_{site_attributes(inspection.original())} {}

  void check(std::string_view knob, const classad::Expr& expression) {
    const NamesRead read = names_read_by(expression);
    for (const std::string& function : read.unknown_functions) {
      inspection_.warn(knob,
                       fmt::format("{} calls {}(), which is no function, and so gives error", knob, function),
                       "correct the name; try it with parley eval");
    }
    const auto* scope = std::ranges::find(kScopes, config::find_knob(knob)->name, &Scope::knob);
    for (const AttributeRead& attribute : read.attributes) {
      if (of_site_.contains(attribute.name)) continue;
      if (scope != std::end(kScopes)) {
        check_attribute({knob, scope->my, scope->target}, attribute);
      } else if (knob == "NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD") {
        check_own_attribute(knob, attribute);
      } else if (std::ranges::none_of(kAllKinds, [&](AdKind kind) { return has(kind, attribute.name); })) {
        report_macro(knob, attribute);
      }
    }
  }

 private:
  void check_attribute(const Scope& scope, const AttributeRead& attribute) {
    Kinds kinds{attribute.scope == Keyword::target ? scope.target : scope.my};
    if (attribute.scope == Keyword::none && scope.target != scope.my) kinds.push_back(scope.target);
    const std::string& name = attribute.name;
    if (std::ranges::any_of(kinds, [&](AdKind kind) { return has(kind, name); })) return;
    if (report_macro(scope.knob, attribute)) return;

    const bool is_certain = std::ranges::all_of(kinds, [&](AdKind kind) { return seen(kind).has_value(); });
    const auto* owner = std::ranges::find_if(kAllKinds, [&](AdKind kind) { return has(kind, name); });
    const auto meant = attribute_meant(name, kinds);
    if (!is_certain && owner == kAllKinds.end() && !meant) return;

    std::string message = is_certain ? fmt::format("{} reads {}, which none of the given {} has", scope.knob,
                                                   name, plurals_of(kinds))
                                     : fmt::format("{} reads {}, which HTCondor does not give to {}",
                                                   scope.knob, name, plurals_of(kinds));
    std::string fix =
        meant ? fmt::format("write {}", *meant) : fmt::format("use an attribute of {}", plurals_of(kinds));
    if (owner != kAllKinds.end()) {
      message += fmt::format("; it is an attribute of {}", facts_of(*owner).plural);
      if (*owner == scope.my || *owner == scope.target)
        fix = fmt::format("write {}.{}", *owner == scope.my ? "MY" : "TARGET", name);
    }
    fix += fmt::format("; if your site adds it, name it in {} here too", facts_of(kinds.front()).list);
    inspection_.warn(scope.knob, std::move(message), std::move(fix));
  }

  /// For a knob that is evaluated in the negotiator's ad, all of whose attributes are known.
  void check_own_attribute(std::string_view knob, const AttributeRead& attribute) {
    const NameSet& known = negotiator_attributes();
    const std::string& name = attribute.name;
    const std::string of_latest_cycle = name.substr(0, name.find_last_not_of("0123456789") + 1) + '0';
    const bool is_known =
        known.contains(name) || (of_latest_cycle.size() <= name.size() && known.contains(of_latest_cycle));
    if (is_known || report_macro(knob, attribute)) return;
    const std::vector<std::string_view> words{known.begin(), known.end()};
    const auto meant = config::nearest_word(name, words, name.size() / 8);
    inspection_.warn(knob, fmt::format("{} reads {}, which the negotiator's ad does not have", knob, name),
                     meant ? fmt::format("write {}", *meant)
                           : "write a number of seconds, or use what condor_status -negotiator -long shows");
  }

  bool report_macro(std::string_view knob, const AttributeRead& attribute) {
    if (attribute.scope != Keyword::none || !is_macro(inspection_.original(), attribute.name)) return false;
    inspection_.warn(
        knob,
        fmt::format("{} names the macro {} without $(), so it reads an attribute of that name", knob,
                    attribute.name),
        fmt::format("write $({0}); if the attribute is meant, write MY.{0} or TARGET.{0}", attribute.name));
    return true;
  }

  [[nodiscard]] const std::optional<NameSet>& seen(AdKind kind) const { return ads_.*facts_of(kind).seen; }

  [[nodiscard]] bool has(AdKind kind, const std::string& name) const {
    const auto& given = seen(kind);
    return usual_attributes(kind).contains(name) || (given && given->contains(name));
  }

  Inspection& inspection_;
  const KnownAds& ads_;
  NameSet of_site_;
};

void check_partition_expression(const Configuration& knobs, const std::string& name,
                                ExpressionCheck& expressions) try {
  classad::ExprPool pool;
  if (const auto* expression = knobs.expression(name, pool)) expressions.check(name, *expression);
} catch (const InputError&) {
  return;  // CycleSettings warns of it.
}

}  // namespace

std::optional<std::string> bare_macro_in(const Configuration& knobs, std::string_view knob) try {
  classad::ExprPool pool;
  const classad::Expr* expression = knobs.expression(knob, pool);
  if (expression == nullptr) return std::nullopt;
  for (const AttributeRead& attribute : names_read_by(*expression).attributes) {
    if (attribute.scope == Keyword::none && is_macro(knobs, attribute.name)) return attribute.name;
  }
  return std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

void check_expressions(Inspection& inspection, const KnownAds& ads) {
  ExpressionCheck expressions{inspection, ads};
  for (const std::string& name : inspection.original().names()) {
    const config::Knob* knob = config::find_knob(name);
    if (knob == nullptr || knob->type != config::KnobType::expression || !knob->why_ignored.empty()) continue;
    // check_groups() knows all that a group's ad has.
    if (knob->name == "GROUP_SORT_EXPR" || inspection.was_refused(name)) continue;
    if (knob->name == kPartitionFamily) check_partition_expression(inspection.original(), name, expressions);
    inspection.attempt([&](const Configuration& knobs) {
      classad::ExprPool pool;
      if (const auto* expression = knobs.expression(knob->name, pool))
        expressions.check(knob->name, *expression);
    });
  }
}

}  // namespace parley::check
