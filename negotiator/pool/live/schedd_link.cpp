#include "negotiator/pool/live/schedd_link.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "negotiator/ads/ad_reader.hpp"
#include "negotiator/ads/attributes.hpp"
#include "negotiator/cedar/wire/commands.hpp"
#include "negotiator/pool/live/grant_terms.hpp"

namespace parley::pool {
namespace {

namespace command = cedar::command;
using classad::Value;

constexpr std::int64_t kMaxRequests = 1'000'000;
constexpr std::size_t kMaxRequestBytes = std::size_t{1} << 30;
constexpr std::size_t kFlushBytes = std::size_t{256} << 10;

}  // namespace

ScheddTimeouts::ScheddTimeouts(const config::Configuration& configuration)
    : each_wait{configuration.integer("NEGOTIATOR_TIMEOUT")},
      per_submitter{configuration.integer("NEGOTIATOR_MAX_TIME_PER_SUBMITTER")},
      per_schedd{configuration.integer("NEGOTIATOR_MAX_TIME_PER_SCHEDD")},
      per_cycle{configuration.integer("NEGOTIATOR_MAX_TIME_PER_CYCLE")} {}

ScheddLink::ScheddLink(Connection connection, const ScheddTimeouts& timeouts, std::vector<std::string> header,
                       cycle::Report::Failures& failures)
    : connection_{connection}, timeouts_{timeouts}, header_{std::move(header)}, failures_{failures} {}

cedar::Task<> ScheddLink::fetch() {
  begin_step();
  return each_session(&ScheddLink::fetch_round, "asking for the requests");
}

cedar::Task<> ScheddLink::deliver() {
  begin_step();
  return each_session(&ScheddLink::deliver_round, "delivering the matches");
}

cedar::Task<> ScheddLink::tell_reasons() {
  if (!gave_up_) co_await each_session(&ScheddLink::deliver_round, "telling the reasons");
}

cedar::Task<bool> ScheddLink::ask_about_jobs(std::string requirements, std::string projection,
                                             TakeJob take) const {
  if (timed_out_) co_return false;
  const LiveSubmitter& any = *sessions.front().submitter;
  const JobQuery query{std::move(requirements), std::move(projection), timeouts_.each_wait,
                       timeouts_.each_wait};
  co_return co_await query_jobs(connection_, any.schedd_name, any.schedd_address, query, take);
}

void ScheddLink::begin_step() {
  // Schedds are served side by side, so the cycle's two conversations with each may have half its time.
  time_left_ = std::min<Clock::duration>(timeouts_.per_schedd, Clock::duration{timeouts_.per_cycle} / 2);
  gave_up_ = false;
}

cedar::Task<> ScheddLink::each_session(Round round, std::string_view activity) {
  deadline_ = Clock::now() + time_left_;
  for (SubmitterSession& session : sessions) {
    const Clock::time_point start = Clock::now();
    if (gave_up_) {
      if (session.has_jobs_to_ask_for()) note_failure(*session.submitter, start);
      continue;
    }
    try {
      co_await (this->*round)(session);
    } catch (const std::runtime_error& error) {
      connection_.warnings.push_back(fmt::format("schedd {}, {} of {}: {}", session.submitter->schedd_name,
                                                 activity, session.submitter->name, error.what()));
      note_failure(*session.submitter, start);
      const Clock::duration allowed = std::min(timeouts_.each_wait, timeouts_.per_submitter);
      timed_out_ |= Clock::now() >= std::min(start + allowed, deadline_);
      // A schedd hangs up on a submitter that it no longer knows; the others deserve another call.
      const bool only_hung_up = stream_ && Clock::now() < std::min(start + timeouts_.each_wait, deadline_);
      stream_.reset();
      gave_up_ = !only_hung_up;
      was_given_up_ |= gave_up_;
      last_error_ = error.what();
    }
  }
  time_left_ = deadline_ - Clock::now();
}

void ScheddLink::note_failure(const LiveSubmitter& submitter, Clock::time_point start) {
  if (Clock::now() >= deadline_) {
    failures_.schedds_out_of_time.insert(submitter.schedd_name);
  } else if (Clock::now() >= start + timeouts_.per_submitter) {
    failures_.submitters_out_of_time.insert(submitter.name);
  } else {
    failures_.submitters_failed.insert(submitter.name);
  }
}

cedar::Task<> ScheddLink::open_round(const SubmitterSession& session) {
  const LiveSubmitter& submitter = *session.submitter;
  if (stream_ && !stream_->is_stale()) {
    stream_->put_int(command::kNegotiate);
  } else {
    stream_.reset();
    const auto left = std::chrono::ceil<std::chrono::seconds>(deadline_ - Clock::now());
    const cedar::Call call{.address = cedar::Address::parse(submitter.schedd_address),
                           .command = command::kNegotiate,
                           .timeout = std::max(std::chrono::seconds{1}, std::min(timeouts_.each_wait, left)),
                           .capability = submitter.capability};
    stream_.emplace(co_await connection_.client.start_command(call));
    stream_->set_read_allowance(kMaxRequestBytes);
  }
  stream_->set_deadline(std::min(deadline_, Clock::now() + timeouts_.per_submitter));
  std::vector<std::string> lines = header_;
  lines.push_back(wire_line("Owner", Value::string(submitter.name)));
  lines.push_back(wire_line("SubmitterTag", Value::string(submitter.tag)));
  lines.insert(lines.end(), session.header.begin(), session.header.end());
  stream_->put_ad(lines);
  stream_->end_message();
}

cedar::Task<> ScheddLink::fetch_round(SubmitterSession& session) {
  if (!session.has_jobs_to_ask_for()) co_return;
  co_await open_round(session);
  cedar::Stream& stream = *stream_;
  stream.put_int(command::kSendRequests);
  stream.put_int(kMaxRequests);
  stream.end_message();
  co_await stream.flush();

  AdReceiver receiver{connection_.lines, connection_.arena};
  const std::function<void(std::string_view)> add = [&](std::string_view line) {
    const auto plain = without_grant_question(line);
    asks_grants_ |= plain.has_value();
    receiver.add(plain ? *plain : line);
  };
  std::int64_t received = 0;
  for (; received < kMaxRequests; ++received) {
    const std::int64_t reply = co_await stream.get_int();
    if (reply == command::kJobInfo) co_await stream.get_ad(add);
    co_await stream.end_of_message();
    if (reply == command::kNoMoreJobs) break;
    if (reply != command::kJobInfo)
      throw cedar::Error{fmt::format("it answered with the unknown code {}", reply)};
    add_request(session, receiver.finish());
  }
  has_answered_ = true;
  // A schedd that had nothing has ended the round itself.
  if (received == 0) co_return;
  stream.put_int(command::kEndNegotiate);
  stream.end_message();
  co_await stream.flush();
}

void ScheddLink::add_request(SubmitterSession& session, const AdReceiver::Received& received) {
  const AdReader job{received.ad.ad, evaluator_};
  const auto cluster = job.integer(attr::kClusterId);
  const auto proc = job.integer(attr::kProcId);
  if (!cluster || !proc || !received.problem.empty()) {
    connection_.warnings.push_back(fmt::format("job {}.{} of {} is left out: {}", cluster.value_or(0),
                                               proc.value_or(0), session.submitter->name,
                                               received.problem.empty() ? "it has no id" : received.problem));
    return;
  }
  const std::int64_t count = job.integer(classad::Name{"_condor_RESOURCE_COUNT"}).value_or(1);
  session.queue->requests.push_back(
      {received.ad.ad, *cluster, static_cast<std::int32_t>(*proc),
       static_cast<std::uint32_t>(std::clamp<std::int64_t>(count, 1, INT32_MAX))});
}

cedar::Task<> ScheddLink::deliver_round(SubmitterSession& session) {
  auto& [matches, rejections] = *session.delivery;
  if (matches.empty() && rejections.empty()) co_return;
  co_await open_round(session);
  cedar::Stream& stream = *stream_;
  for (std::size_t put = 0, sent = 0; put < matches.size();) {
    put_match(matches[put]);
    matches[put++].begun = true;
    if (stream.unsent_bytes() < kFlushBytes && put < matches.size()) continue;
    co_await stream.flush();
    while (sent < put) matches[sent++].sent = true;
  }
  for (const std::string& rejection : rejections) {
    stream.put_int(command::kRejected);
    stream.put_string(rejection);
    stream.end_message();
  }
  stream.put_int(command::kEndNegotiate);
  stream.end_message();
  co_await stream.flush();
}

void ScheddLink::put_match(const Delivery::Match& match) {
  // Of a repeated name the last counts, so what is added replaces what the slot had.
  std::vector<std::string_view> lines;
  lines.reserve(match.slot->lines.size() + match.added_lines.size());
  for (const WireLine* line : match.slot->lines) {
    if (!is_grant_attribute(line->name.spelling())) lines.push_back(line->text);
  }
  lines.insert(lines.end(), match.added_lines.begin(), match.added_lines.end());
  stream_->put_int(command::kMatch);
  stream_->put_string(match.claim_ids);
  stream_->put_ad(lines);
  stream_->end_message();
}

}  // namespace parley::pool
