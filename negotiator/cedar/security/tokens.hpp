#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "classad/expr_pool.hpp"

namespace parley::cedar {

/// An IDTOKEN.
struct Token {
  std::string text{};       ///< `header.claims`.
  std::string signature{};  ///< The secret that both sides prove to have. It is never sent.
  std::string subject{};
  std::optional<std::string> scope{};
};

/// Where tokens and signing keys are, and which tokens are valid. Files are read at each use.
struct Keyring {
  std::string trust_domain{};
  std::vector<std::filesystem::path> token_folders{};
  std::filesystem::path key_folder{};
  std::filesystem::path pool_key_file{};
  bool pool_key_is_password = false;
  std::int64_t max_age = 0;  ///< In seconds; 0 for no limit.
  std::shared_ptr<const classad::Expr> revocation{};

  /// The keys that can be read, joined by commas.
  [[nodiscard]] std::string key_names() const;
  /// Whether there may be keys that this user is not allowed to read.
  [[nodiscard]] bool may_hide_keys() const;
  /// In the order in which they are searched.
  [[nodiscard]] std::vector<std::filesystem::path> token_files() const;
  /// Signs `claims`, a JSON object. Throws Error if the key cannot be read.
  [[nodiscard]] Token sign(std::string_view claims, std::string_view key_name) const;
  /// A stored token for that server, else a short-lived one minted for `own_name`, else nothing.
  [[nodiscard]] std::optional<Token> token_for(std::string_view server_domain, std::string_view server_keys,
                                               std::string_view own_name, std::int64_t now) const;
  /// Checks the token that a peer sent as `text`, and computes the signature that the peer must prove it has.
  /// Throws an Error that says why it is not valid.
  [[nodiscard]] Token accept(std::string_view text, std::int64_t now) const;
};

}  // namespace parley::cedar
