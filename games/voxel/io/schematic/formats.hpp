// Schematic files, as Minecraft's block states. docs/schematics.md describes them. Whatever goes wrong
// throws.

#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "voxel/io/schematic/nbt.hpp"
#include "voxel/shared/space.hpp"

namespace parlor::voxel {

struct Schematic {
  static constexpr std::size_t max_file_bytes = std::size_t{16} << 20U;
  static constexpr int max_side = 65'535;
  /// Of the box round all its regions, and also of those regions added up.
  static constexpr int max_volume = 1 << 24;
  static constexpr std::size_t max_states = nbt::max_members;
  static constexpr std::size_t max_state_bytes = 512;

  struct State {
    std::string minecraft;  ///< Such as "minecraft:oak_log[axis=y]".
    std::string own;  ///< The name of our block that it stands in for, if the state alone does not tell.

    [[nodiscard]] bool is_air() const;
  };

  /// Sets the size, if it is within the limits. There are no cells yet.
  void set_size(const std::array<std::int64_t, 3>& sides);
  /// Returns its place in the palette.
  std::uint16_t add(State state);

  std::string name;  ///< Empty if it has none.
  BlockPos size;
  std::vector<State> palette;
  std::vector<std::uint16_t> cells;  ///< Places in the palette, in the order of `BlockBox::for_each`.
  std::int64_t non_air_blocks = 0;  ///< Where regions overlap, each counts its own.
  bool is_gzipped_sponge = false;  ///< As it was read.
};

/// A .schem or a .litematic, gzipped or not.
Schematic read_schematic(Bytes file);

Schematic read_sponge(const nbt::Compound& root);
Schematic read_litematic(const nbt::Compound& root);
/// A .schem of version 2, which more programs read than version 3.
Buffer write_sponge(const Schematic& schematic);

}  // namespace parlor::voxel
