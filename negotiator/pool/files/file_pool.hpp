#pragma once

#include "accounting/store/buffered_store.hpp"
#include "negotiator/pool/files/dump_files.hpp"

namespace parley::pool {

/// Reads the files, negotiates, and enters the cycle in `books` unless that is null.
/// Bad input throws InputError, and then nothing is stored.
[[nodiscard]] cycle::Report run_file_cycle(const FileInputs& inputs, const cycle::CycleSettings& settings,
                                           accounting::BufferedStore* books);

}  // namespace parley::pool
