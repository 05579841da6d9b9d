// Prints the hash of each version's terrain for 50 seeds. Host and browser each generate the terrain, and no
// pinned match hashes it, so this is built natively and as WebAssembly for tests/same-in-wasm.mjs to compare.

#include <cinttypes>
#include <cstdio>

#include "voxel/tests/terrain_hash.hpp"

int main() {
  for (int seed = 0; seed < 50; ++seed)
    std::printf("%" PRIu64 "\n%" PRIu64 "\n", parlor::voxel::terrain_hash(seed),
                parlor::voxel::second_terrain_hash(seed));
}
