#pragma once

#include <cstdint>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace parlor {

/// Four floats that the compiler keeps in one vector register, on any target.
using Lanes = float __attribute__((vector_size(16)));
/// What comparing two `Lanes` gives.
using LaneMask = std::int32_t __attribute__((vector_size(16)));

inline bool any(LaneMask mask) {
#ifdef __SSE__
  return _mm_movemask_ps(reinterpret_cast<__m128>(mask)) != 0;
#else
  return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
#endif
}

}  // namespace parlor
