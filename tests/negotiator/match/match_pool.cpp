#include "tests/negotiator/match/match_pool.hpp"

#include <algorithm>

namespace parley::test {
namespace {

enum Added : std::uint8_t { kPriority, kUsage };
constexpr classad::Name kAddedNames[] = {classad::Name{"SubmitterUserPrio"},
                                         classad::Name{"SubmitterUserResourcesInUse"}};

classad::AdFile read_ads(const std::vector<AdText>& ads, classad::ExprPool& expressions) {
  std::string text;
  for (const AdText& ad : ads) {
    for (const auto& [name, value] : ad) {
      if (!value.empty()) text.append(name).append(" = ").append(value).append("\n");
    }
    text += '\n';
  }
  return classad::read_ad_text(text, "ads", expressions);
}

match::Rules rules_from(AdText knobs, classad::ExprPool& expressions) {
  const auto knob = [&](const std::string& name) {
    return knobs[name].empty() ? nullptr : &expressions.parse(knobs[name], classad::Syntax::old_strings);
  };
  return {{.pre_job_rank = knob("NEGOTIATOR_PRE_JOB_RANK"),
           .post_job_rank = knob("NEGOTIATOR_POST_JOB_RANK"),
           .preemption_requirements = knob("PREEMPTION_REQUIREMENTS"),
           .preemption_rank = knob("PREEMPTION_RANK")},
          expressions};
}

match::Dependencies dependencies_of(const MatchPool& pool) {
  match::Dependencies dependencies{pool.slots()};
  for (const MatchPool::Job& job : pool.jobs()) {
    dependencies.add_job_layout(job.ad.layout());
    dependencies.add_job_layout(job.ad.base()->layout());
  }
  return dependencies;
}

}  // namespace

MatchPool::MatchPool(const MatchPoolText& text)
    : rules_{rules_from(text.knobs, expressions_)},
      slot_ads_{read_ads(text.slots, expressions_)},
      job_ads_{read_ads(text.jobs, expressions_)},
      added_layout_{&classad::Layout::make(arena_, kAddedNames)} {
  for (const classad::Ad& ad : slot_ads_.ads) add_slot(ad);
  for (const classad::Ad& ad : job_ads_.ads) add_job(ad);
}

void MatchPool::take(const match::Candidate& candidate, match::SubmitterId submitter) {
  slots_[candidate.slot].take(candidate);
  double& usage = usage_[std::to_string(submitter)];
  usage += candidate.cost;
  added_[submitter].set(kUsage, classad::Value::real(usage));
}

double MatchPool::of_submitter(std::string_view name) const {
  const auto found = usage_.find(name);
  return found != usage_.end() ? found->second : 0;
}

// Each submitter is a group of its own.
double MatchPool::of_submitters_group(std::string_view name) const {
  return of_submitter(name);
}

void MatchPool::add_slot(const classad::Ad& ad) {
  const auto occupant = static_cast<match::SubmitterId>(number("Occupant", ad, match::kNobody));
  if (number("DynamicSlot", ad, 0) != 0) {
    match::Slot& parent = slots_.back();
    match::Child child{.ad = ad, .occupant = occupant, .current_rank = number("CurrentRank", ad, 0)};
    for (const match::Resource& resource : parent.resources->list)
      child.amounts.push_back(number(resource.name.spelling(), ad, 0));
    parent.children.push_back(std::move(child));
    std::ranges::sort(parent.children, {},
                      [](const match::Child& each) { return std::pair{each.current_rank, each.position}; });
    return;
  }
  match::Slot slot{.ad = ad, .occupant = occupant, .weight = number("SlotWeight", ad, 1)};
  if (number("PartitionableSlot", ad, 0) != 0) {
    slot.partition(ad, catalog_.of(ad, evaluator_), true, evaluator_);
    slot.claims = static_cast<std::uint32_t>(std::max(1.0, number("Cpus", ad, 1)));
  }
  slots_.push_back(std::move(slot));
}

void MatchPool::add_job(const classad::Ad& ad) {
  const auto submitter = static_cast<match::SubmitterId>(number("Submitter", ad, 0));
  match::Overlay& added = added_.try_emplace(submitter, *added_layout_).first->second;
  added.set(kPriority, classad::Value::real(500.0 * (1 + submitter)));
  added.set(kUsage, classad::Value::real(0));
  jobs_.push_back({added.over(ad), submitter});
}

double MatchPool::number(std::string_view name, const classad::Ad& ad, double otherwise) {
  return evaluator_.attribute(classad::Name{name}, ad).number().value_or(otherwise);
}

PoolIndex::PoolIndex(const MatchPool& pool, const match::IndexLimits& limits)
    : evaluator_{pool.environment()},
      dependencies_{dependencies_of(pool)},
      autoclusters_{pool.slots(), {&pool.rules(), 1}, pool.jobs().front().ad.layout(), {}, dependencies_},
      matcher_{match::make_metered_matcher({.slots = {pool.slots().data(), pool.slots().size()},
                                            .rules = pool.rules(),
                                            .dependencies = dependencies_,
                                            .autoclusters = autoclusters_,
                                            .evaluator = evaluator_,
                                            .environment = pool.environment(),
                                            .threads = 2},
                                           limits)} {}

match::SearchResult PoolIndex::find(const MatchPool::Job& job, bool by_rank_only,
                                    match::CandidateFilter& filter) {
  match::SlotQuery query{&job.ad, autoclusters_.of(*job.ad.base()), job.submitter, by_rank_only};
  query.is_alone = query.autocluster % 3 != 0;
  return matcher_->find(query, filter);
}

}  // namespace parley::test
