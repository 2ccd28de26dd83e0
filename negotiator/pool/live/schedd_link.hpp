#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "negotiator/cycle/report/report.hpp"
#include "negotiator/pool/live/advertised.hpp"
#include "negotiator/pool/query/job_query.hpp"

namespace parley::pool {

struct ScheddTimeouts {
  /// Throws InputError.
  explicit ScheddTimeouts(const config::Configuration& configuration);

  std::chrono::seconds each_wait;
  std::chrono::seconds per_submitter;
  std::chrono::seconds per_schedd;
  std::chrono::seconds per_cycle;
};

/// What one schedd is to be told about one submitter.
struct Delivery {
  struct Match {
    const WireAd* slot;
    std::string claim_ids;  ///< A secret.
    std::vector<std::string> added_lines;
    bool begun = false;  ///< Even if sending failed, the schedd may have it.
    bool sent = false;
  };
  std::vector<Match> matches;
  std::vector<std::string> rejections;
};

/// One cycle's conversation with one schedd. Whatever goes wrong costs only this schedd's jobs, and a
/// warning.
class ScheddLink {
 public:
  /// One of its submitters.
  struct SubmitterSession {
    const LiveSubmitter* submitter;
    cycle::Queue* queue;
    Delivery* delivery = nullptr;       ///< Set anew for deliver() and tell_reasons().
    std::vector<std::string> header{};  ///< The lines that open only this submitter's rounds.

    [[nodiscard]] bool has_jobs_to_ask_for() const {
      return queue->idle_jobs > 0 && !queue->skips_matchmaking;
    }
  };

  /// `header` holds the lines that open every round.
  ScheddLink(Connection connection, const ScheddTimeouts& timeouts, std::vector<std::string> header,
             cycle::Report::Failures& failures);

  /// Fills the sessions' queues with their requests.
  cedar::Task<> fetch();
  /// Sends the sessions' deliveries, and marks the matches that went out.
  cedar::Task<> deliver();
  /// Sends the sessions' deliveries in the time that deliver() has left, unless that gave the schedd up.
  cedar::Task<> tell_reasons();

  /// Asks the schedd about its jobs, as query_jobs() does, unless it has timed out. There must be a session.
  cedar::Task<bool> ask_about_jobs(std::string requirements, std::string projection, TakeJob take) const;

  /// Whether any step waited for the schedd in vain.
  [[nodiscard]] bool timed_out() const { return timed_out_; }
  /// What went wrong, if the schedd had to be given up or answered for none of its submitters. Else empty.
  [[nodiscard]] std::string_view fault() const {
    return was_given_up_ || !has_answered_ ? last_error_ : std::string_view{};
  }
  /// Whether a request showed that the schedd's START_VANILLA_UNIVERSE asks grants.
  [[nodiscard]] bool asks_grants() const { return asks_grants_; }
  [[nodiscard]] const ScheddTimeouts& timeouts() const { return timeouts_; }
  [[nodiscard]] const std::vector<std::string>& header() const { return header_; }

  std::vector<SubmitterSession> sessions;

 private:
  using Clock = std::chrono::steady_clock;
  using Round = cedar::Task<> (ScheddLink::*)(SubmitterSession&);

  void begin_step();
  cedar::Task<> each_session(Round round, std::string_view activity);
  void note_failure(const LiveSubmitter& submitter, Clock::time_point start);
  cedar::Task<> open_round(const SubmitterSession& session);
  cedar::Task<> fetch_round(SubmitterSession& session);
  cedar::Task<> deliver_round(SubmitterSession& session);
  void add_request(SubmitterSession& session, const AdReceiver::Received& received);
  void put_match(const Delivery::Match& match);

  Connection connection_;
  const ScheddTimeouts& timeouts_;
  std::vector<std::string> header_;
  cycle::Report::Failures& failures_;
  std::optional<cedar::Stream> stream_;
  Clock::time_point deadline_;
  Clock::duration time_left_{};  ///< Of the last step.
  bool gave_up_ = false;         ///< In the last step.
  bool was_given_up_ = false;    ///< In any step.
  bool has_answered_ = false;
  std::string last_error_;
  bool timed_out_ = false;
  bool asks_grants_ = false;
  classad::Evaluator evaluator_;
};

}  // namespace parley::pool
