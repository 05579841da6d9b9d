#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>

namespace parlor {

/// Calls `use` with the index of each set bit, lowest first.
template <class Use>
[[gnu::always_inline]] inline void for_each_bit(std::uint64_t bits, Use use) {
  for (; bits != 0; bits &= bits - 1) use(std::countr_zero(bits));
}

/// Calls `use` on each item that passes `test`, in order. For tests whose answers are close to a coin toss:
/// they are gathered as bits first, so that neither a branch nor the next test waits for one.
template <class Items, class Test, class Use>
[[gnu::always_inline]] inline void for_each_that(Items&& items, Test test, Use use) {
  constexpr std::size_t batch_size = 64;
  for (std::span rest(items); !rest.empty();) {
    const std::span batch = rest.first(std::min(rest.size(), batch_size));
    rest = rest.subspan(batch.size());
    std::uint64_t passed = 0;
    for (std::size_t i = 0; i < batch.size(); ++i) passed |= static_cast<std::uint64_t>(test(batch[i])) << i;
    for_each_bit(passed, [&](int i) { use(batch[i]); });
  }
}

/// Moves the items that pass `test` to the front, and returns how many they are.
template <class T, class Test>
[[gnu::always_inline]] inline std::size_t move_to_front(std::span<T> items, Test test) {
  std::size_t count = 0;
  for_each_that(items, test, [&](T& item) { std::swap(item, items[count++]); });
  return count;
}

/// The same for the items that do not fail. Only those which a quick test suspects are given the full one.
template <class T, class Quick, class Full>
[[gnu::always_inline]] inline std::size_t move_to_front_unless(std::span<T> items, Quick suspect,
                                                               Full fails) {
  std::size_t kept = 0;
  std::size_t next = 0;
  const auto keep_until = [&](std::size_t end) {
    if (kept == next) kept = next = end;
    while (next < end) std::swap(items[kept++], items[next++]);
  };
  for_each_that(items, suspect, [&](T& item) {
    if (!fails(item)) return;
    keep_until(static_cast<std::size_t>(&item - items.data()));
    ++next;
  });
  keep_until(items.size());
  return kept;
}

}  // namespace parlor
