#include "negotiator/daemon/web/layout.hpp"

#include <openssl/evp.h>
#include <openssl/sha.h>

#include <array>

namespace parley::web {
namespace {

/// The browser is to run no script, fetch nothing, and apply no style but ours.
std::string security_policy() {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  const std::string_view style = style_sheet();
  SHA256(reinterpret_cast<const unsigned char*>(style.data()), style.size(), digest.data());
  std::array<char, 2 * digest.size()> base64{};
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(base64.data()), digest.data(), digest.size());
  return fmt::format(
      "default-src 'none'; style-src 'sha256-{}'; form-action 'self'; base-uri 'none'; "
      "frame-ancestors 'none'",
      base64.data());
}

Html header_of(const PageHeader& header) {
  const bool is_well = header.problems.empty();
  Html html{
      "<header><h1><a href='./'>Parley</a></h1><span>{}</span><span class='tag {}'>{}</span>{}"
      "<form action='why'><input name='job' value='{}' placeholder='12.3 or SCHEDD#12.3' aria-label='Job' "
      "required><button>Why is it idle?</button></form></header>",
      header.pool,
      is_well ? "good" : "bad",
      is_well ? "healthy" : "unhealthy",
      header.cycle_time == 0 ? Html{} : note("Cycle of " + time_text(header.cycle_time)),
      header.question};
  for (const std::string& problem : header.problems) html += Html{"<p class='problem'>{}</p>", problem};
  return html;
}

}  // namespace

Response page(unsigned status, const PageHeader& header, const Html& content) {
  return {.status = status,
          .body = document(header.pool, header_of(header), content),
          .content_type = "text/html; charset=utf-8",
          .security_policy = security_policy()};
}

}  // namespace parley::web
