#include "negotiator/simulation/job_kinds.hpp"

#include <algorithm>

#include "negotiator/ads/job_ad.hpp"
#include "negotiator/cycle/model/attributes_used.hpp"
#include "negotiator/pool/reference_finder.hpp"

namespace parley::simulation {
namespace {

bool reads_any_name(const match::Traits& traits) {
  return traits.computed_names || traits.whole_ad;
}

/// The expressions that are evaluated for a slot and a job, or for a job alone. Some are null.
std::vector<const classad::Expr*> expressions_of(const Model& model) {
  std::vector<const classad::Expr*> all{model.settings.job_weight};
  for (const cycle::CycleSettings* each : model.settings.in_force()) {
    const match::Rules& rules = each->rules;
    all.insert(all.end(), {rules.pre_job_rank, rules.post_job_rank, each->job_weight});
    if (each->consider_preemption) all.insert(all.end(), {rules.may_preempt, rules.preemption_rank});
  }
  for (const cycle::Partition& partition : model.settings.partitions) all.push_back(partition.job_constraint);
  for (const auto& [name, expression] : model.settings.match_expressions) all.push_back(expression);
  for (const auto& [request, rounding] : model.roundings) all.push_back(rounding);
  return all;
}

}  // namespace

JobKinds::JobKinds(const Machines& machines, std::span<const Model> models, classad::ExprPool& expressions)
    : expressions_{expressions} {
  pool::Names names{"Requirements", "Rank", "MaxJobRetirementTime", "RequestDisk", "RequestGPUs"};
  for (const classad::Name& name : cycle::kAlwaysReadOfJobs) names.emplace(name.spelling());
  pool::Names requests;
  pool::ReferenceFinder finder;
  for (const Machine& machine : machines.all()) {
    for (std::size_t i = 0; i < machine.ad.layout().names().size(); ++i)
      finder.add(machine.ad.at(i), machine.ad);
    for (const match::Resource& resource : machine.resources->list)
      requests.emplace(resource.request.spelling());
  }
  for (const classad::Name& name : finder.found) names.emplace(name.spelling());
  names.insert(requests.begin(), requests.end());

  pool_reads_any_name_ = reads_any_name(finder.traits);
  const auto add = [&](const match::Mentions& mentions) {
    for (const match::Mention& mention : mentions.names) names.emplace(mention.name.spelling());
    pool_reads_any_name_ |= reads_any_name(mentions.traits);
  };
  for (const Model& model : models) {
    add(cycle::read_of_jobs(model.settings));
    for (const classad::Expr* expression : expressions_of(model)) {
      if (expression != nullptr) add(match::mentions_of(*expression));
    }
    names.insert(model.site_job_attributes.begin(), model.site_job_attributes.end());
    for (const std::string_view prefix : model.settings.needs.request_prefixes) {
      for (const std::string& request : requests) names.insert(std::string{prefix} + request);
    }
  }
  for (const std::string& name : names) read_by_pool_.push_back(vocabulary_.name(name));
}

KindIndex JobKinds::add(const classad::Ad& job) {
  names_.clear();
  definitions_.clear();
  for (const classad::Name& name : read_by_pool_) keep(name, job);
  bool needs_all = pool_reads_any_name_;
  // The list grows as it is walked.
  for (std::size_t i = 0; i < definitions_.size() && !needs_all; ++i) {
    if (definitions_[i]->constant) continue;
    const auto [entry, fresh] = mentions_.try_emplace(definitions_[i]);
    if (fresh) entry->second = match::mentions_of(*definitions_[i]);
    needs_all = reads_any_name(entry->second.traits);
    for (const match::Mention& mention : entry->second.names) {
      if (mention.where != match::Where::other) keep(mention.name, job);
    }
  }
  if (needs_all) keep_all(job);

  const classad::Layout* layout = vocabulary_.layout(names_);
  const auto [entry, fresh] = known_.try_emplace({layout, definitions_}, KindIndex{kinds_.size()});
  if (fresh) {
    const classad::Ad ad{*layout, arena_.copy<const classad::Expr*>(definitions_).data()};
    const JobAd requests{ad, evaluator_};
    kinds_.push_back({ad, std::max(1.0, requests.number(attr::kRequestCpus).value_or(1)),
                      std::max(0.0, requests.number(classad::Name{"RequestGPUs"}).value_or(0))});
  }
  return entry->second;
}

void JobKinds::keep(const classad::Name& name, const classad::Ad& job) {
  const classad::Expr* definition = job.find(name);
  if (definition == nullptr || std::ranges::count(names_, name) > 0) return;
  if (const auto* literal = definition->as<classad::Literal>()) {
    if (literal->value.is(classad::Type::undefined)) return;
    definition = &expressions_.literal(literal->value);
  }
  names_.push_back(vocabulary_.name(name.spelling()));
  definitions_.push_back(definition);
}

void JobKinds::keep_all(const classad::Ad& job) {
  for (const classad::Ad* layer = &job; layer != nullptr; layer = layer->base()) {
    for (const classad::Name& name : layer->layout().names()) keep(name, job);
  }
}

}  // namespace parley::simulation
