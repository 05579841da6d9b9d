#pragma once

#include <string>

#include "cli/balance.hpp"

namespace parlor {

/// The runs of one set of rules.
struct Series {
  std::string name;
  Runs runs;
};

/// A page that needs no other file and has no script. There are one or two series, with as many runs each.
std::string balance_report(std::string_view title, std::string_view subtitle, std::span<const Series> all);

}  // namespace parlor
