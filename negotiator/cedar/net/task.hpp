#pragma once

#include <utility>

#include <boost/asio/awaitable.hpp>

#include "negotiator/cedar/net/error.hpp"

namespace parley::cedar {

template <typename Result = void>
using Task = boost::asio::awaitable<Result>;

}  // namespace parley::cedar
