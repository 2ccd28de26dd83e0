#pragma once

#include <string>

// Stands in for munged and for a KDC, so that neither is called, and makes the files of a host.
namespace parley::fuzz {

/// A key and its self-signed certificate, as PEM.
[[nodiscard]] std::string key_and_certificate();
/// A keytab with a key of host@EXAMPLE.ORG.
[[nodiscard]] std::string keytab();

}  // namespace parley::fuzz
