#include "negotiator/pool/live/slot_projection.hpp"

#include <fmt/format.h>

#include <boost/unordered/unordered_flat_set.hpp>

#include "classad/literal_text.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/match/mentions.hpp"
#include "negotiator/match/resources.hpp"

namespace parley::pool {
namespace {

/// Stands for names that cannot be listed.
constexpr std::string_view kAnyName = "ParleyAnyName";
constexpr std::size_t kMaxNames = 2000;

/// Collects the names that expressions may seek in a slot.
class NameFinder {
 public:
  void add(const classad::Expr* expr) {
    if (expr == nullptr || expr->constant || !seen_.insert(expr).second) return;
    const match::Mentions mentions = match::mentions_of(*expr);
    if (mentions.traits.computed_names || mentions.traits.whole_ad) names.emplace(kAnyName);
    for (const match::Mention& mention : mentions.names) {
      const bool listable = classad::is_identifier(mention.name.spelling()) && names.size() < kMaxNames;
      names.emplace(listable ? mention.name.spelling() : kAnyName);
    }
  }

  void add_read_by(const cycle::CycleSettings& settings) {
    for (const classad::Expr* expr :
         {settings.slot_constraint, settings.pool_size_constraint, settings.slot_weight,
          settings.rules.pre_job_rank, settings.rules.post_job_rank, settings.rules.prefers_job,
          settings.rules.accepts_job}) {
      add(expr);
    }
  }

  void add_job(const classad::Ad& job) {
    for (std::size_t i = 0; i < job.layout().names().size(); ++i) add(&job.at(i));
  }

  void add_slot(const classad::Ad& slot) {
    add(slot.find(attr::kRequirements));
    add(slot.find(attr::kStart));
    const match::Resources& resources = catalog_.of(slot, evaluator_);
    if (!seen_.insert(&resources).second) return;
    for (const match::Resource& resource : resources.list) {
      names.emplace(resource.name.spelling());
      names.emplace(resource.available.spelling());
    }
  }

  Names names;

 private:
  boost::unordered_flat_set<const void*> seen_;
  match::ResourceCatalog catalog_;
  classad::Evaluator evaluator_;
};

}  // namespace

std::string SlotProjection::expression(const cycle::CycleSettings& settings) const {
  const std::string names = names_.joined(" ");
  if (names.empty() || (settings.consider_preemption && settings.early_preemption)) return {};
  // SlotTable never lets these slots be matched.
  std::string unmatchable =
      settings.consider_preemption ? "RetirementTimeRemaining > 0" : std::string{SlotAd::kIsClaimed};
  // In an empty pool a dynamic slot is gone, so no job's expression is asked about it.
  if (names_.contains(kAnyName)) unmatchable += " && DynamicSlot";
  return fmt::format(R"(ifThenElse(({} && PartitionableSlot =!= true) =?= true, "{}", ""))", unmatchable,
                     names);
}

std::optional<std::string> SlotProjection::missing_for(const classad::Ad& job,
                                                       const cycle::CycleSettings& settings) const {
  if (expression(settings).empty()) return std::nullopt;
  NameFinder finder;
  finder.add(job.find(attr::kRequirements));
  for (Names followed; followed.size() < finder.names.size();) {
    followed = finder.names;
    for (const std::string& name : followed) finder.add(job.find(classad::Name{name}));
  }
  std::erase_if(finder.names, [&](const std::string& name) { return names_.contains(name); });
  if (finder.names.empty()) return std::nullopt;
  return finder.names.contains(kAnyName)
             ? ""
             : fmt::format("{} {}", attr::kName.spelling(), fmt::join(finder.names, " "));
}

Names SlotProjection::read_by(const LiveSlots& slots) {
  NameFinder finder;
  for (const LiveSlot& slot : slots) finder.add_slot(slot.wire.ad);
  return std::move(finder.names);
}

bool SlotProjection::learn(const cycle::Snapshot& pool, const cycle::CycleSettings& settings,
                           const Names& of_slots) {
  NameFinder finder;
  finder.names = of_slots;
  for (const attr::OfSlot& name : attr::kOfSlots) finder.names.emplace(name.spelling());
  finder.names.insert(settings.needs.of_slots.begin(), settings.needs.of_slots.end());
  finder.add_read_by(settings);
  for (const cycle::Partition& partition : settings.partitions) {
    finder.add(partition.expression);
    finder.add_read_by(partition.settings);
  }
  for (const auto& [name, expr] : settings.match_expressions) finder.add(expr);
  for (const cycle::Queue& queue : pool.queues) {
    for (const cycle::ResourceRequest& request : queue.requests) finder.add_job(request.ad);
  }
  const bool was_partial = !expression(settings).empty();
  // Users choose the names, and must not make the list grow without end.
  if (names_.size() > 2 * kMaxNames) names_ = {};
  return names_.add(finder.names, pool.now) && was_partial;
}

}  // namespace parley::pool
