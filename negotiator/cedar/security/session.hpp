#pragma once

#include <algorithm>
#include <cassert>
#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "negotiator/cedar/security/policy.hpp"
#include "negotiator/cedar/security/tokens.hpp"

namespace parley::cedar {

inline constexpr std::string_view kUnauthenticated = "unauthenticated@unmapped";

/// Who the other side is, as authentication established it.
struct Identity {
  Method method = Method::none;
  std::string user{kUnauthenticated};
  std::optional<Token> token{};
  std::string name{};                   ///< What the map file was asked about, if it was.
  std::optional<std::string> mapped{};  ///< What it answered.
};

struct Session {
  using Time = std::chrono::steady_clock::time_point;

  std::string id{};
  std::string key{};  ///< Empty if the session is not encrypted.
  std::set<std::int64_t> commands{};
  Identity identity{};
  Time end = Time::max();
  std::chrono::seconds lease{};

  /// Reads `ID#[Name=value;...]SECRET`. Nothing if it is malformed, or does not allow AES.
  [[nodiscard]] static std::optional<Session> from_text(std::string_view text);
  /// When it expires, unless it is used again.
  [[nodiscard]] Time expiry(Time now) const { return std::min(end, now + lease); }
};

/// A map whose entries expire. When it is full, the entry that would expire first is dropped.
template <typename Value>
class ExpiringCache {
 public:
  explicit ExpiringCache(std::size_t capacity) : capacity_{capacity} { assert(capacity > 0); }

  /// The pointer is valid until the next put() or erase().
  [[nodiscard]] const Value* find(const std::string& key, Session::Time now) const {
    const auto found = entries_.find(key);
    return found != entries_.end() && found->second.expiry > now ? &found->second.value : nullptr;
  }

  void put(const std::string& key, Value value, Session::Time expiry) {
    erase(key);
    if (entries_.size() >= capacity_) erase(std::string{by_expiry_.begin()->second});
    entries_.emplace(key, Entry{std::move(value), expiry});
    by_expiry_.emplace(expiry, key);
  }

  void erase(const std::string& key) {
    if (const auto node = entries_.extract(key)) by_expiry_.erase({node.mapped().expiry, node.key()});
  }

 private:
  struct Entry {
    Value value;
    Session::Time expiry;
  };

  std::size_t capacity_;
  std::map<std::string, Entry> entries_;
  std::set<std::pair<Session::Time, std::string>> by_expiry_;
};

}  // namespace parley::cedar
