#pragma once

#include "negotiator/cedar/client.hpp"
#include "negotiator/cedar/net/socket.hpp"
#include "negotiator/cedar/security/security_details.hpp"

// The client's half of the handshake.
namespace parley::cedar {

/// Returns false if the server does not know the session. The server then closes the connection.
Task<bool> resume_session(Stream& stream, const Call& call, const Session& session);
/// Throws Error unless ALLOW_CLIENT and DENY_CLIENT admit the server, which has shown itself to be `user`.
Task<> check_server(Stream& stream, const Security& security, const std::string& user, Deadline deadline);
/// Authenticates and agrees on a key. A refusal throws Error.
Task<Session> make_session(Stream& stream, const Call& call, const Security& security);

}  // namespace parley::cedar
