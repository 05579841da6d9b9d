#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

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

}  // namespace parlor
