#pragma once

#include <cstddef>
#include <cstdint>

#ifdef __SSE__
#include <xmmintrin.h>
#elifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace parlor {

/// Four floats that the compiler keeps in one vector register, on any target.
using Lanes = float __attribute__((vector_size(16)));
/// What comparing two `Lanes` gives.
using LaneMask = std::int32_t __attribute__((vector_size(16)));

constexpr std::size_t lane_count = 4;

/// A bit for each lane that is true.
inline unsigned bits_of(LaneMask mask) {
#ifdef __SSE__
  return static_cast<unsigned>(_mm_movemask_ps(reinterpret_cast<__m128>(mask)));
#elifdef __wasm_simd128__
  return wasm_i32x4_bitmask(reinterpret_cast<v128_t>(mask));
#else
  return static_cast<unsigned>((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

inline bool any(LaneMask mask) { return bits_of(mask) != 0; }

}  // namespace parlor
