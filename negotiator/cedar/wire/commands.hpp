#pragma once

// HTCondor's numbers for commands and replies.
namespace parley::cedar::command {

// To any daemon.
inline constexpr int kCcbReverseConnect = 69;
inline constexpr int kSharedPortConnect = 75;
inline constexpr int kSharedPortPass = 76;
inline constexpr int kRaiseSignal = 60000;
inline constexpr int kReconfig = 60004;
inline constexpr int kOffGraceful = 60005;
inline constexpr int kOffFast = 60006;
inline constexpr int kConfigValInDetail = 60007;
inline constexpr int kChildAlive = 60008;
inline constexpr int kAuthenticate = 60010;
inline constexpr int kReconfigFull = 60012;
inline constexpr int kFetchLog = 60013;
inline constexpr int kInvalidateSession = 60014;
inline constexpr int kOffPeaceful = 60015;
inline constexpr int kSetPeacefulShutdown = 60016;
inline constexpr int kTimeOffset = 60017;
inline constexpr int kPing = 60040;
inline constexpr int kSetForceShutdown = 60041;
inline constexpr int kOffForce = 60042;
inline constexpr int kQueryInstance = 60045;

// To a collector.
inline constexpr int kQuerySlots = 5;
inline constexpr int kQuerySchedds = 6;
inline constexpr int kQueryPrivateSlots = 10;
inline constexpr int kQuerySubmitters = 12;
inline constexpr int kQueryCollectors = 20;
inline constexpr int kUpdateNegotiator = 49;
inline constexpr int kQueryNegotiators = 50;
inline constexpr int kWithdrawNegotiator = 51;
inline constexpr int kCcbRequest = 68;
inline constexpr int kMergeSlot = 73;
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
inline constexpr int kQueryHistory = 515;
inline constexpr int kQueryJobs = 516;
inline constexpr int kSendRequests = 518;

// To a negotiator.
inline constexpr int kReschedule = 421;
inline constexpr int kSetPriority = 449;
inline constexpr int kGetPriority = 451;
inline constexpr int kConfigVal = 457;
inline constexpr int kResetUsage = 458;
inline constexpr int kSetPriorityFactor = 459;
inline constexpr int kResetAllUsage = 460;
inline constexpr int kGetResList = 463;
inline constexpr int kDeleteUser = 482;
inline constexpr int kSetAccumUsage = 494;
inline constexpr int kSetBeginTime = 495;
inline constexpr int kSetLastTime = 496;
inline constexpr int kGetPriorityRollup = 514;
inline constexpr int kSetCeiling = 525;
inline constexpr int kSetFloor = 530;
inline constexpr int kLeaseCeiling = 532;
inline constexpr int kLeaseFloor = 533;
inline constexpr int kLeasePriorityFactor = 534;

// Parley's own, far from HTCondor's numbers.
inline constexpr int kAskWhy = 97001;

}  // namespace parley::cedar::command
