// Hints that memory will soon be read, so that waiting for it overlaps other work. They change no result.

#pragma once

#include <cstddef>
#include <ranges>
#include <span>

namespace parlor {

constexpr std::size_t cache_line = 64;

/// The start of an object whose size is not known, or of which only the start is wanted.
inline void prefetch_lines(const void* start, std::size_t count) {
  for (std::size_t line = 0; line < count; ++line)
    __builtin_prefetch(static_cast<const std::byte*>(start) + line * cache_line);
}

template <std::ranges::contiguous_range Things>
void prefetch_all(const Things& things) {
  const auto bytes = std::as_bytes(std::span(things));
  if (bytes.empty()) return;
  for (std::size_t at = 0; at < bytes.size(); at += cache_line) __builtin_prefetch(&bytes[at]);
  __builtin_prefetch(&bytes.back());
}

/// The object itself, and not what it points to.
template <class Thing>
void prefetch(const Thing& thing) {
  prefetch_all(std::span(&thing, 1));
}

}  // namespace parlor
