#pragma once

#include <vector>

namespace parlor {

/// What `change` makes of each item, in order. libstdc++ 12 has no `std::ranges::to`.
auto mapped(const auto& items, auto change) {
  std::vector<decltype(change(*items.begin()))> results;
  results.reserve(items.size());
  for (const auto& item : items) results.push_back(change(item));
  return results;
}

}  // namespace parlor
