#pragma once

#include <cstddef>
#include <type_traits>

namespace parlor {

/// An id is an `enum class` that numbers the elements of one array. This gives its index.
template <class Id>
  requires std::is_enum_v<Id>
constexpr std::size_t index(Id id) {
  return static_cast<std::size_t>(id);
}

}  // namespace parlor
