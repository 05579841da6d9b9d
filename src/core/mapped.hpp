#pragma once

#include <type_traits>
#include <vector>

namespace parlor {

/// Maps `change` over the items, into a vector. libstdc++ 12 has no `std::ranges::to`.
auto mapped(const auto& items, auto change) {
  std::vector<std::decay_t<decltype(change(*items.begin()))>> results;
  results.reserve(items.size());
  for (const auto& item : items) results.push_back(change(item));
  return results;
}

}  // namespace parlor
