#include "config/knob_table.hpp"

namespace parley::config::table {
namespace {

constexpr Knob kSecurity[] = {
    {"ALLOW_<level>", list, "", "The users and hosts that may send commands of that level."},
    {"DENY_<level>", list, "", "Those that may not, whatever else allows them."},
    {"LEGACY_ALLOW_SEMANTICS", boolean, "false", "Whether unset lists for DAEMON are those for WRITE."},
    {"SEC_<level>_AUTHENTICATION", text, "",
     "REQUIRED, PREFERRED, OPTIONAL or NEVER. The level CLIENT is for calling others. Unset, it is as for "
     "the level DEFAULT, else OPTIONAL."},
    {"SEC_<level>_ENCRYPTION", text, "", "Likewise, for encryption."},
    {"SEC_<level>_INTEGRITY", text, "", "Likewise, for integrity checks."},
    {"SEC_<level>_NEGOTIATION", text, "",
     "With NEVER for CLIENT, other daemons are called without any security."},
    {"SEC_DEFAULT_AUTHENTICATION_METHODS", list, "FS,IDTOKENS,KERBEROS,SCITOKENS,SSL",
     "The methods, best first. Parley has FS, IDTOKENS and ANONYMOUS."},
    {"SEC_<level>_AUTHENTICATION_METHODS", list, "", "The methods for one level."},
    {"SEC_DEFAULT_SESSION_DURATION", integer, "86400", "The seconds that a session lasts.", kPositiveCount},
    {"SEC_<level>_SESSION_DURATION", integer, "", "The same for one level.", kPositiveCount},
    {"SEC_DEFAULT_SESSION_LEASE", integer, "3600",
     "The seconds that an unused session lasts; 0 for no limit.", kCount},
    {"SEC_<level>_SESSION_LEASE", integer, "", "The same for one level.", kCount},
    {"SEC_USE_FAMILY_SESSION", boolean, "true", "Whether the daemons of one condor_master trust each other."},
    {"SEC_ENABLE_MATCH_PASSWORD_AUTHENTICATION", boolean, "true",
     "Whether a schedd is called over the session in its submitters' ads."},
    {"TRUST_DOMAIN", text, "$(UID_DOMAIN)", "The issuer of the pool's tokens."},
    {"SEC_TOKEN_DIRECTORY", text, "", "The folder of tokens to show to others."},
    {"SEC_TOKEN_SYSTEM_DIRECTORY", text, "$(ETC)/tokens.d",
     "The folder used if that is not set. The parley command looks in ~/.condor/tokens.d first."},
    {"SEC_PASSWORD_DIRECTORY", text, "$(ETC)/passwords.d", "The folder of signing keys."},
    {"SEC_TOKEN_POOL_SIGNING_KEY_FILE", text, "$(SEC_PASSWORD_FILE)", "The signing key named POOL."},
    {"SEC_TOKEN_POOL_SIGNING_KEY_IS_PASSWORD", boolean, "false", "Whether that key ends at its first NUL."},
    {"SEC_TOKEN_MAX_AGE", integer, "-1",
     "If positive, tokens issued more than so many seconds ago are refused."},
    {"SEC_TOKEN_REVOCATION_EXPR", expression, "",
     "A token is refused unless this is false for its claims, such as sub, jti and iat."},
    {"FS_LOCAL_DIR", text, "", "Where a caller makes its folder for the FS method, if not in /tmp."},
    {"FS_ROOT_TO_CONDOR", boolean, "false", "Whether root, by the FS method, counts as condor."},
    {"CONDOR_IDS", text, "", "The UID.GID that parleyd acts as when root starts it, if not those of condor."},
};

constexpr KnobSection kSecuritySections[] = {
    {"Security", kSecurity},
};

}  // namespace

std::span<const KnobSection> security_sections() {
  return kSecuritySections;
}

}  // namespace parley::config::table
