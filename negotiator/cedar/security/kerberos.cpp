#include "negotiator/cedar/security/kerberos.hpp"

#include <fmt/core.h>
#include <krb5.h>

#include <array>
#include <span>

#include "negotiator/cedar/net/error.hpp"
#include "negotiator/cedar/net/network.hpp"
#include "negotiator/cedar/security/privileges.hpp"
#include "negotiator/cedar/wire/crypto.hpp"
#include "negotiator/process/printable.hpp"

namespace parley::cedar {
namespace {

/// Owns one of the library's objects, which it frees only with the help of a context.
template <typename Pointer, auto kFree>
class KerberosObject {
 public:
  explicit KerberosObject(krb5_context context) : context_{context} {}
  KerberosObject(const KerberosObject&) = delete;
  KerberosObject& operator=(const KerberosObject&) = delete;
  ~KerberosObject() {
    if (pointer != nullptr) kFree(context_, pointer);
  }

  Pointer pointer = nullptr;

 private:
  krb5_context context_;
};

using Principal = KerberosObject<krb5_principal, krb5_free_principal>;
using Keytab = KerberosObject<krb5_keytab, krb5_kt_close>;
using Credentials = KerberosObject<krb5_creds*, krb5_free_creds>;

krb5_context new_kerberos_context() {
  krb5_context context = nullptr;
  if (krb5_init_context(&context) != 0) throw Error{"the configuration of Kerberos, krb5.conf, is faulty"};
  return context;
}

/// The library takes its input through pointers to non-const, but does not change it.
krb5_data as_data(std::string_view bytes) {
  return {KV5M_DATA, static_cast<unsigned>(bytes.size()), const_cast<char*>(bytes.data())};
}

}  // namespace

struct Kerberos::Handles {
  std::unique_ptr<_krb5_context, void (*)(krb5_context)> owned{new_kerberos_context(), krb5_free_context};
  krb5_context context = owned.get();
  KerberosObject<krb5_auth_context, krb5_auth_con_free> connection{context};

  void check(krb5_error_code code) const {
    if (code == 0) return;
    KerberosObject<const char*, krb5_free_error_message> text{context};
    text.pointer = krb5_get_error_message(context, code);
    throw Error{printable_excerpt(text.pointer, 400)};
  }

  [[nodiscard]] std::string name_of(krb5_const_principal principal) const {
    KerberosObject<char*, krb5_free_unparsed_name> name{context};
    check(krb5_unparse_name(context, principal, &name.pointer));
    return name.pointer;
  }

  [[nodiscard]] std::string take(krb5_data& data) const {
    std::string bytes{data.data, data.length};
    krb5_free_data_contents(context, &data);
    return bytes;
  }

  void open_connection() {
    check(krb5_auth_con_init(context, &connection.pointer));
    // DO_TIME makes a server keep a cache of requests, and refuse one that is replayed.
    check(krb5_auth_con_setflags(context, connection.pointer,
                                 KRB5_AUTH_CONTEXT_DO_SEQUENCE | KRB5_AUTH_CONTEXT_DO_TIME));
  }

  void open_keytab(const std::string& name, Keytab& keytab) const {
    check(name.empty() ? krb5_kt_default(context, &keytab.pointer)
                       : krb5_kt_resolve(context, name.c_str(), &keytab.pointer));
  }

  /// The keys are copied into memory, so that nothing else is done as root: the library refuses a cache of
  /// replays that another user than the effective one has made.
  void load_keys(const std::string& name, Keytab& keys) const {
    Keytab file{context};
    open_keytab(name, file);
    open_keytab("MEMORY:" + to_hex(random_bytes(16)), keys);
    const RootAccess root;
    krb5_kt_cursor cursor = nullptr;
    check(krb5_kt_start_seq_get(context, file.pointer, &cursor));
    krb5_error_code code = 0;
    for (krb5_keytab_entry entry;
         code == 0 && krb5_kt_next_entry(context, file.pointer, &entry, &cursor) == 0;) {
      code = krb5_kt_add_entry(context, keys.pointer, &entry);
      krb5_free_keytab_entry_contents(context, &entry);
    }
    krb5_kt_end_seq_get(context, file.pointer, &cursor);
    check(code);
  }

  /// `host` may be null, for this host.
  void name_service(const KerberosSettings& settings, const char* host, Principal& principal) const {
    check(krb5_sname_to_principal(context, host, settings.service.c_str(), KRB5_NT_SRV_HST,
                                  &principal.pointer));
  }

  void name_server(const KerberosSettings& settings, const std::string& ip, Principal& server) const {
    const DnsResult names = names_of(ip, {}, true);
    if (names.found.empty()) throw Error{fmt::format("DNS has no host name for {}", ip)};
    name_service(settings, names.found.front().c_str(), server);
  }

  void get_ticket_by_keytab(const KerberosSettings& settings, const std::string& ip,
                            Credentials& ticket) const {
    Keytab keys{context};
    load_keys(settings.keytab, keys);
    Principal own{context};
    if (settings.principal.empty()) {
      name_service(settings, nullptr, own);
    } else {
      check(krb5_parse_name(context, settings.principal.c_str(), &own.pointer));
    }
    Principal server{context};
    name_server(settings, ip, server);
    krb5_creds got{};
    check(krb5_get_init_creds_keytab(context, &got, own.pointer, keys.pointer, 0,
                                     name_of(server.pointer).c_str(), nullptr));
    const krb5_error_code code = krb5_copy_creds(context, &got, &ticket.pointer);
    krb5_free_cred_contents(context, &got);
    check(code);
  }

  void get_ticket_by_cache(const KerberosSettings& settings, const std::string& ip,
                           Credentials& ticket) const {
    KerberosObject<krb5_ccache, krb5_cc_close> cache{context};
    check(krb5_cc_default(context, &cache.pointer));
    Principal own{context};
    check(krb5_cc_get_principal(context, cache.pointer, &own.pointer));
    Principal server{context};
    name_server(settings, ip, server);
    krb5_creds wanted{};
    wanted.client = own.pointer;
    wanted.server = server.pointer;
    check(krb5_get_credentials(context, 0, cache.pointer, &wanted, &ticket.pointer));
  }

  /// A ticket that lists addresses is then accepted only from one of them.
  void set_client_address(const std::string& text) const {
    Ip ip = to_ip(text).value();
    const std::span<std::uint8_t> bytes = std::span{ip}.last(is_ipv6(text) ? 16 : 4);
    krb5_address address{KV5M_ADDRESS, is_ipv6(text) ? ADDRTYPE_INET6 : ADDRTYPE_INET,
                         static_cast<unsigned>(bytes.size()), bytes.data()};
    check(krb5_auth_con_setaddrs(context, connection.pointer, nullptr, &address));
  }
};

Kerberos::Kerberos(KerberosSettings settings)
    : settings_{std::move(settings)}, handles_{std::make_unique<Handles>()} {}

Kerberos::~Kerberos() = default;

Kerberos::KeytabState Kerberos::keytab_state() {
  krb5_context context = handles_->context;
  Keytab keytab{context};
  handles_->open_keytab(settings_.keytab, keytab);
  std::array<char, MAX_KEYTAB_NAME_LEN> name{};
  handles_->check(krb5_kt_get_name(context, keytab.pointer, name.data(), name.size()));
  const RootAccess root;
  krb5_kt_cursor cursor = nullptr;
  const krb5_error_code code = krb5_kt_start_seq_get(context, keytab.pointer, &cursor);
  if (code == 0) krb5_kt_end_seq_get(context, keytab.pointer, &cursor);
  // The library's own codes are negative, and the others are those of errno.
  return {name.data(), {code < 0 ? ENOKEY : code, std::generic_category()}};
}

void Kerberos::make_request(Role role, const std::string& server_ip) {
  Credentials ticket{handles_->context};
  if (role == Role::daemon) {
    handles_->get_ticket_by_keytab(settings_, server_ip, ticket);
  } else {
    handles_->get_ticket_by_cache(settings_, server_ip, ticket);
  }
  peer_ = handles_->name_of(ticket.pointer->server);
  handles_->open_connection();
  krb5_data request{};
  handles_->check(krb5_mk_req_extended(handles_->context, &handles_->connection.pointer,
                                       AP_OPTS_MUTUAL_REQUIRED | AP_OPTS_USE_SUBKEY, nullptr, ticket.pointer,
                                       &request));
  message_ = handles_->take(request);
}

void Kerberos::check_reply(std::string_view reply) {
  const krb5_data data = as_data(reply);
  KerberosObject<krb5_ap_rep_enc_part*, krb5_free_ap_rep_enc_part> contents{handles_->context};
  handles_->check(krb5_rd_rep(handles_->context, handles_->connection.pointer, &data, &contents.pointer));
}

void Kerberos::answer(std::string_view request, const std::string& client_ip) {
  krb5_context context = handles_->context;
  Keytab keys{context};
  handles_->load_keys(settings_.keytab, keys);
  handles_->open_connection();
  handles_->set_client_address(client_ip);
  const krb5_data data = as_data(request);
  KerberosObject<krb5_ticket*, krb5_free_ticket> ticket{context};
  // Any principal of the keytab may be the server.
  handles_->check(krb5_rd_req(context, &handles_->connection.pointer, &data, nullptr, keys.pointer, nullptr,
                              &ticket.pointer));
  peer_ = handles_->name_of(ticket.pointer->enc_part2->client);
  krb5_data reply{};
  handles_->check(krb5_mk_rep(context, handles_->connection.pointer, &reply));
  message_ = handles_->take(reply);
}

}  // namespace parley::cedar
