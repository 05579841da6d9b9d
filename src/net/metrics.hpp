#pragma once

#include <string>

#include "host/host.hpp"
#include "net/door.hpp"

namespace parlor {

/// In Prometheus's text format. docs/hosting.md lists them.
std::string write_metrics(const Host& host, const Door& door);

}  // namespace parlor
