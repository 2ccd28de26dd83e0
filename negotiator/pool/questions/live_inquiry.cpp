#include "negotiator/pool/questions/live_inquiry.hpp"

#include <mutex>
#include <set>

#include "classad/print.hpp"
#include "negotiator/ads/job_ad.hpp"
#include "negotiator/ads/slot_ad.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/cycle/answers/inquiry.hpp"
#include "negotiator/cycle/model/wording.hpp"
#include "negotiator/pool/live/kept_cycle.hpp"
#include "negotiator/pool/questions/job_place.hpp"
#include "negotiator/pool/questions/turn.hpp"

namespace parley::pool {

using cycle::Answer;

namespace {

class LiveInquiry final : public cycle::Answerer {
 public:
  LiveInquiry(std::shared_ptr<const KeptCycle> cycle, config::Configuration configuration,
              std::shared_ptr<const cedar::Security> security)
      : cycle_{std::move(cycle)}, configuration_{std::move(configuration)}, security_{std::move(security)} {}

  Answer answer(const cycle::Question& question) override {
    std::call_once(is_complete_, [this] { add_left_out_slots(); });
    Answer answer = question.about == cycle::Question::About::job ? about_job(cycle::job_of(question))
                                                                  : about_more(question);
    for (const std::string& note : notes_) answer["notes"].push_back(note);
    answer["time"] = pool_.now;
    return answer;
  }

 private:
  [[nodiscard]] const cycle::CycleSettings& settings() const { return *cycle_->settings; }

  /// The collector applies NEGOTIATOR_SLOT_CONSTRAINT, so the cycle never saw what that leaves out.
  void add_left_out_slots() try {
    pool_ = cycle_->snapshot;
    const classad::Expr* constraint = settings().slot_constraint;
    if (constraint == nullptr) return;
    classad::Evaluator evaluator{settings().environment(pool_.now)};
    std::set<std::string> known;
    for (const cycle::AdvertisedSlot& slot : pool_.slots) known.emplace(SlotAd{slot.ad, evaluator}.name());
    const std::string fails = fmt::format("Requirements = (!({})) =!= false",
                                          classad::to_string(*constraint, classad::Syntax::old_strings));
    for (const classad::Ad& ad : left_out_.emplace(configuration_, security_)
                                     .ask_collector({cedar::command::kQuerySlots, "Machine", {fails}})) {
      const SlotAd slot{ad, evaluator};
      if (!slot.passes(constraint) && !known.contains(std::string{slot.name()})) pool_.slots.push_back({ad});
    }
  } catch (const cedar::Error& error) {
    notes_.push_back(
        fmt::format("The slots that NEGOTIATOR_SLOT_CONSTRAINT leaves out are not known: {}", error.what()));
  }

  /// The cycle fetched of busy slots only what its own jobs read, so a later job may need more.
  void complete_slots(cycle::Snapshot& pool, const classad::Ad& job, Conversation& talk) const try {
    const auto names = cycle_->projection.missing_for(job, settings());
    if (!names) return;
    Query query{cedar::command::kQuerySlots, "Machine"};
    if (!names->empty()) query.lines.push_back(wire_line("Projection", classad::Value::string(*names)));
    classad::Evaluator evaluator;
    std::map<std::string, classad::Ad> fresh;
    for (const classad::Ad& ad : talk.ask_collector(query)) fresh.emplace(SlotAd{ad, evaluator}.name(), ad);
    for (cycle::AdvertisedSlot& slot : pool.slots) {
      const auto found = fresh.find(std::string{SlotAd{slot.ad, evaluator}.name()});
      if (found == fresh.end()) continue;
      classad::AdBuilder more{talk.arena};
      for (const classad::Name& name : classad::names_of(found->second)) {
        if (!slot.ad.defines(name)) more.set(name.spelling(), *found->second.find(name));
      }
      slot.ad = more.build(&talk.arena.make<classad::Ad>(slot.ad));
    }
  } catch (const cedar::Error& error) {
    talk.warnings.push_back(
        fmt::format("busy slots may have more of what the job asks for: {}", error.what()));
  }

  /// Call it only during a turn.
  cycle::Inquiry& inquiry() {
    return inquiry_ ? *inquiry_ : inquiry_.emplace(pool_, settings(), cycle_->ledger);
  }

  Answer about_more(const cycle::Question& question) {
    const auto turn = take_turn();
    Answer answer = inquiry().answer(question);
    std::map<std::string, std::uint64_t> unasked;
    for (const cycle::Queue& queue : pool_.queues) {
      if (queue.is_unasked()) unasked[queue.schedd] += queue.idle_jobs;
    }
    for (const auto& [schedd, jobs] : unasked) {
      answer["notes"].push_back(
          fmt::format("Schedd {} advertised {} for which it asked no slot, and which are not counted", schedd,
                      cycle::count_text(jobs, "idle job")));
    }
    if (!cycle_->undelivered.empty())
      answer["notes"].push_back(
          fmt::format("Of the cycle's matches, {} did not reach their schedds", cycle_->undelivered.size()));
    return answer;
  }

  Answer about_job(const cycle::JobId& id) {
    Conversation pool{configuration_, security_};
    const LookedUpJob job = look_up_job(id, pool_, pool);
    classad::Evaluator evaluator;
    const auto needs_slot = [&](const JobAd& ad) {
      return ad.integer(attr::kJobStatus) == JobAd::kIdle && ad.needs_slot();
    };
    std::string submitter;
    cycle::JobExplanation explanation;
    if (job.ad && !needs_slot({*job.ad, evaluator})) {
      explanation = cycle::explain_status(*job.ad);
    } else {
      classad::ExprPool expressions;
      PlacedJob placed = place_job(job, pool_, settings(), pool, expressions);
      if (placed.pool && job.ad) complete_slots(*placed.pool, *job.ad, pool);
      explanation = placed.place ? explain(placed) : placed.instead;
      if (placed.place)
        submitter = (placed.pool ? *placed.pool : pool_).queues[placed.place->queue].submitter;
      explanation.notes.insert(explanation.notes.end(), placed.notes.begin(), placed.notes.end());
    }
    for (const std::string& warning : pool.warnings)
      explanation.notes.push_back("Not all is known: " + warning);
    return job_answer(job.id, submitter, explanation);
  }

  cycle::JobExplanation explain(const PlacedJob& job) {
    const auto turn = take_turn();
    if (job.pool) return cycle::Inquiry{*job.pool, settings(), cycle_->ledger}.explain(*job.place);
    cycle::JobExplanation explanation = inquiry().explain(*job.place);
    if (explanation.reason != "matched" ||
        !cycle_->undelivered.contains({job.place->queue, job.place->request}))
      return explanation;
    return {code_of(cycle::Reason::next_cycle), std::string{cycle::kUndeliveredSentence}};
  }

  std::shared_ptr<const KeptCycle> cycle_;
  config::Configuration configuration_;
  std::shared_ptr<const cedar::Security> security_;

  // These never change once the first question has completed them.
  std::once_flag is_complete_;
  std::optional<Conversation> left_out_;
  cycle::Snapshot pool_;
  std::vector<std::string> notes_;

  std::optional<cycle::Inquiry> inquiry_;
};

}  // namespace

std::shared_ptr<cycle::Answerer> make_live_inquiry(std::shared_ptr<const KeptCycle> cycle,
                                                   config::Configuration configuration,
                                                   std::shared_ptr<const cedar::Security> security) {
  return std::make_shared<LiveInquiry>(std::move(cycle), std::move(configuration), std::move(security));
}

}  // namespace parley::pool
