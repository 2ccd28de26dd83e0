#pragma once

#include <cstddef>
#include <string_view>

#include "negotiator/cedar/net/task.hpp"

// Stands in for negotiator/cedar/net/socket.cpp, so that nothing is connected to and no name is looked up.
namespace parley::fuzz {

/// Runs the task to its end, and throws what it throws. Whatever socket it reads gets the next of `bytes`, at
/// most `piece` at a time; what it writes is dropped.
void converse(std::string_view bytes, std::size_t piece, cedar::Task<> task);

}  // namespace parley::fuzz
