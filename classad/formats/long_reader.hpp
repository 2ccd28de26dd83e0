#pragma once

#include "classad/formats/ad_file.hpp"
#include "classad/formats/byte_stream.hpp"

namespace parley::classad {

/// Reads `Name = value` lines. The result, or the error, is the same on any number of threads.
[[nodiscard]] AdFile read_long(ByteStream& stream, ExprPool& pool, const ReadOptions& options);

}  // namespace parley::classad
