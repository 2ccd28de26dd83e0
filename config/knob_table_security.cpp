#include "config/knob_table.hpp"

namespace parley::config::table {
namespace {

constexpr Knob kSecurity[] = {
    {"ALLOW_<level>", list, "", "The users and hosts that may send commands of that level."},
    {"DENY_<level>", list, "", "Those that may not, whatever else allows them."},
    {"ALLOW_CLIENT", list, "*", "The servers that may be called, unless DENY_CLIENT has them."},
    {"USE_POOL_USERNAME_EQUIVALENT", boolean, "true",
     "Whether an entry for the user condor is for condor_pool too, and the other way round."},
    {"LEGACY_ALLOW_SEMANTICS", boolean, "false", "Whether unset lists for DAEMON are those for WRITE."},
    {"SEC_<level>_AUTHENTICATION", text, "",
     "REQUIRED, PREFERRED, OPTIONAL or NEVER. The level CLIENT is for calling others. Unset, it is as for "
     "the level DEFAULT, else OPTIONAL."},
    {"SEC_<level>_ENCRYPTION", text, "", "Likewise, for encryption."},
    {"SEC_<level>_INTEGRITY", text, "", "Likewise, for integrity checks."},
    {"SEC_<level>_NEGOTIATION", text, "",
     "With NEVER for CLIENT, other daemons are called without any security."},
    {"SEC_DEFAULT_AUTHENTICATION_METHODS", list, "FS,IDTOKENS,KERBEROS,SCITOKENS,SSL",
     "The methods, best first. Parley has all but SCITOKENS."},
    {"SEC_<level>_AUTHENTICATION_METHODS", list, "", "The methods for one level."},
    {"SEC_<level>_CRYPTO_METHODS", list, "",
     "The ciphers. Parley always uses AES, so the list must have it."},
    {"SEC_DEFAULT_SESSION_DURATION", integer, "86400", "The seconds that a session lasts.", kPositiveCount},
    {"SEC_<level>_SESSION_DURATION", integer, "", "The same for one level.", kPositiveCount},
    {"SEC_DEFAULT_SESSION_LEASE", integer, "3600",
     "The seconds that an unused session lasts; 0 for no limit.", kCount},
    {"SEC_<level>_SESSION_LEASE", integer, "", "The same for one level.", kCount},
    {"SEC_USE_FAMILY_SESSION", boolean, "true", "Whether the daemons of one condor_master trust each other."},
    {"SEC_ENABLE_MATCH_PASSWORD_AUTHENTICATION", boolean, "true",
     "Whether a schedd is called over the session in its submitters' ads."},
    {"SEC_ENABLE_REMOTE_ADMINISTRATION", boolean, "true",
     "Whether the collector's administrators are administrators of parleyd too."},
    {"CERTIFICATE_MAPFILE", text, "", "The file that turns the names that methods give into users."},
    {"CERTIFICATE_MAPFILE_ASSUME_HASH_KEYS", boolean, "false",
     "Whether a name in that file is literal unless it is written /pattern/. Otherwise each is a pattern."},
    {"CONDOR_IDS", text, "", "The UID.GID that parleyd acts as when root starts it, if not those of condor."},
};

constexpr Knob kMethods[] = {
    {"TRUST_DOMAIN", text, "$(UID_DOMAIN)", "The issuer of the pool's tokens."},
    {"SEC_TOKEN_DIRECTORY", text, "", "The folder of tokens to show to others."},
    {"SEC_TOKEN_SYSTEM_DIRECTORY", text, "$(ETC)/tokens.d",
     "The folder used if that is not set. The parley command looks in ~/.condor/tokens.d first."},
    {"SEC_PASSWORD_DIRECTORY", text, "$(ETC)/passwords.d", "The folder of signing keys."},
    {"SEC_TOKEN_POOL_SIGNING_KEY_FILE", text, "$(SEC_PASSWORD_FILE)", "The signing key named POOL."},
    {"SEC_TOKEN_POOL_SIGNING_KEY_IS_PASSWORD", boolean, "false", "Whether that key ends at its first NUL."},
    {"SEC_TOKEN_MAX_AGE", integer, "-1",
     "If positive, tokens issued more than so many seconds ago are refused."},
    {"SEC_TOKEN_REVOCATION_EXPR",
     expression,
     "",
     "A token is refused unless this is false for its claims, such as sub, jti and iat.",
     {},
     "SEC_TOKEN_BLACKLIST_EXPR"},
    {"SEC_PASSWORD_FILE", text, "$(SEC_PASSWORD_DIRECTORY)/POOL",
     "The pool's password, for the PASSWORD method."},
    {"FS_LOCAL_DIR", text, "", "Where a caller makes its folder for the FS method, if not in /tmp."},
    {"FS_REMOTE_DIR", text, "", "The same for FS_REMOTE. It should be on a shared file system."},
    {"FS_ROOT_TO_CONDOR", boolean, "",
     "Whether root, by those methods, counts as the user that parleyd acts as. Unset, it is as in the "
     "installed "
     "HTCondor: true from 24.0.21, 24.12.21, 25.0.11 and 25.11."},
    {"SEC_FS_ENFORCE_CHANNEL_BINDING", boolean, "true",
     "Whether a caller names its folder after the server, and refuses one that is named after another."},
    {"SEC_CLAIMTOBE_USER", text, "", "The name to claim, if not that of the process's user."},
    {"SEC_CLAIMTOBE_INCLUDE_DOMAIN", boolean, "",
     "Whether claimed names get UID_DOMAIN. Unset, it is as in the installed HTCondor: true from 24.7."},
    {"KERBEROS_SERVER_KEYTAB", text, "", "The keytab of parleyd, if not the system's."},
    {"KERBEROS_SERVER_SERVICE", text, "host", "The service that the pool's daemons are."},
    {"KERBEROS_SERVER_PRINCIPAL", text, "",
     "The principal that parleyd calls as, if not that service at this host."},
    {"KERBEROS_SERVER_USER", text, "",
     "The user that the service and that principal count as. Unset, the service is condor."},
    {"KERBEROS_MAP_FILE", text, "", "Lines of REALM = domain. If it can be read, other realms are refused."},
    {"AUTH_SSL_SERVER_CERTFILE", list, "/etc/pki/tls/certs/localhost.crt,$(AUTH_SSL_AUTOGENERATE_CERTFILE)",
     "The certificates that callers are shown. Those that cannot be read are passed over."},
    {"AUTH_SSL_SERVER_KEYFILE", list, "/etc/pki/tls/private/localhost.key,$(AUTH_SSL_AUTOGENERATE_KEYFILE)",
     "Their keys, in the same order."},
    {"AUTH_SSL_AUTOGENERATE_CERTFILE", text, "$(ETC)/hostcert.pem",
     "Where HTCondor puts a certificate that it makes."},
    {"AUTH_SSL_AUTOGENERATE_KEYFILE", text, "$(ETC)/hostkey.pem", "Where it puts the key."},
    {"AUTH_SSL_SERVER_CAFILE", list, "",
     "The authorities for callers' certificates. The last file that can be read counts."},
    {"AUTH_SSL_SERVER_CADIR", text, "", "A folder of such authorities."},
    {"AUTH_SSL_SERVER_USE_DEFAULT_CAS", boolean, "true",
     "Whether the system's authorities count for callers too."},
    {"AUTH_SSL_CLIENT_CERTFILE", list, "", "The certificates that servers are shown."},
    {"AUTH_SSL_CLIENT_KEYFILE", list, "", "Their keys, in the same order."},
    {"AUTH_SSL_USE_CLIENT_PROXY_ENV_VAR", boolean, "false",
     "Whether the file in X509_USER_PROXY is shown instead."},
    {"AUTH_SSL_CLIENT_CAFILE", list, "",
     "The authorities for servers' certificates. The last file that can be read counts."},
    {"AUTH_SSL_CLIENT_CADIR", text, "", "A folder of such authorities."},
    {"AUTH_SSL_CLIENT_USE_DEFAULT_CAS", boolean, "true",
     "Whether the system's authorities count for servers too."},
    {"SEC_SYSTEM_KNOWN_HOSTS", text, "$(ETC)/known_hosts",
     "Servers' certificates that are trusted without an authority. The parley command looks in "
     "~/.condor/known_hosts first."},
    {"SEC_KNOWN_HOSTS", text, "", "A file that is used instead of those two."},
    {"SSL_SKIP_HOST_CHECK", boolean, "false", "Whether a server's certificate may be for another host."},
    {"AUTH_SSL_REQUIRE_CLIENT_CERTIFICATE", boolean, "false",
     "Whether SSL fails for a caller without a certificate."},
    {"AUTH_SSL_REQUIRE_CLIENT_MAPPING", boolean, "false",
     "Whether it fails for a certificate that the map file lacks."},
    {"AUTH_SSL_ALLOW_CLIENT_PROXY", boolean, "false", "Whether a caller may show a proxy certificate."},
    {"AUTH_SSL_CIPHERLIST", text, "", "The ciphers of TLS 1.2, as OpenSSL writes them, if not its default."},
};

constexpr KnobSection kSecuritySections[] = {
    {"Security", kSecurity},
    {"Authentication methods", kMethods},
};

}  // namespace

std::span<const KnobSection> security_sections() {
  return kSecuritySections;
}

}  // namespace parley::config::table
