#include "negotiator/cycle/model/job_weigher.hpp"

#include <cmath>

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/match/mentions.hpp"

namespace parley::cycle {
namespace {

constexpr classad::Name kSlotNames[] = {attr::kCpus, attr::kMemory, attr::kDisk};
// What a schedd assumes of memory and disk, per core, if the request is no number.
constexpr double kUsualPerCore = 1024;

double number_or(const classad::Value& value, double fallback) {
  const bool usable = !value.is(classad::Type::boolean) && value.number() && std::isfinite(*value.number());
  return usable ? *value.number() : fallback;
}

bool weighs_by_cores(const CycleSettings& settings) {
  if (!settings.weighted_jobs) return true;
  if (settings.job_weight != nullptr) return false;
  if (settings.slot_weight == nullptr) return true;
  const auto reference = match::as_plain_reference(*settings.slot_weight);
  return reference && reference->name == attr::kCpus;
}

}  // namespace

JobWeigher::JobWeigher(const CycleSettings& settings, classad::Evaluator& evaluator)
    : settings_{settings},
      evaluator_{evaluator},
      by_cores_{weighs_by_cores(settings)},
      as_slot_{classad::Layout::make(arena_, kSlotNames)} {}

double JobWeigher::weigh(const classad::Ad& job) {
  const auto requested = [&](const classad::Name& name, double fallback) {
    return std::trunc(number_or(AdReader{job, evaluator_}.value(name), fallback));
  };
  const double cores = requested(attr::kRequestCpus, 1);
  if (by_cores_) return std::max(0.0, cores);
  if (settings_.job_weight != nullptr)
    return std::max(0.0, number_or(evaluator_.evaluate(*settings_.job_weight, job), cores));
  as_slot_.set(0, match::amount_value(cores));
  as_slot_.set(1, match::amount_value(requested(attr::kRequestMemory, kUsualPerCore * cores)));
  as_slot_.set(2, match::amount_value(requested(attr::kRequestDisk, kUsualPerCore * cores)));
  return std::max(0.0, number_or(evaluator_.evaluate(*settings_.slot_weight, as_slot_.over(job)), cores));
}

}  // namespace parley::cycle
