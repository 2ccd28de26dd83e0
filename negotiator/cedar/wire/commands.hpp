#pragma once

// HTCondor's numbers for commands and replies.
namespace parley::cedar::command {

// To any daemon.
inline constexpr int kSharedPortConnect = 75;
inline constexpr int kSharedPortPass = 76;
inline constexpr int kAuthenticate = 60010;
inline constexpr int kInvalidateSession = 60014;
inline constexpr int kPing = 60040;

// To a collector.
inline constexpr int kQuerySlots = 5;
inline constexpr int kQuerySchedds = 6;
inline constexpr int kQueryPrivateSlots = 10;
inline constexpr int kQuerySubmitters = 12;
inline constexpr int kUpdateNegotiator = 49;
inline constexpr int kQueryNegotiators = 50;
inline constexpr int kWithdrawNegotiator = 51;
inline constexpr int kUpdateAccounting = 77;
inline constexpr int kQueryAccounting = 78;
inline constexpr int kWithdrawAccounting = 79;

// With a schedd.
inline constexpr int kNegotiate = 416;
inline constexpr int kNoMoreJobs = 418;
inline constexpr int kJobInfo = 419;
inline constexpr int kEndNegotiate = 425;
inline constexpr int kMatch = 472;
inline constexpr int kRejected = 476;
inline constexpr int kQueryJobs = 516;
inline constexpr int kSendRequests = 518;

}  // namespace parley::cedar::command
