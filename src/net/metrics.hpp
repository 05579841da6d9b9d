#pragma once

#include <string>

#include "host/host.hpp"
#include "net/rate_limits.hpp"

namespace parlor {

/// In Prometheus's text format. docs/hosting.md lists them.
std::string write_metrics(const Host& host, const RateLimits& rate_limits);

}  // namespace parlor
