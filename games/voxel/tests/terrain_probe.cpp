// Built natively and as WebAssembly, for tests/same-in-wasm.mjs to compare.

#include <cinttypes>
#include <cstdio>

#include "voxel/tests/terrain_hash.hpp"

#ifdef __wasm__
extern "C" [[clang::export_name("probe")]] std::uint64_t probe(int seed) {
  return parlor::voxel::terrain_hash(seed);
}
#else
int main() {
  for (int seed = 0; seed < 50; ++seed) std::printf("%" PRIu64 "\n", parlor::voxel::terrain_hash(seed));
}
#endif
