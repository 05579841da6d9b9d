// The blocks of data/blocks.toml, which explains each field.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "voxel/shared/space.hpp"

namespace parlor::voxel {

/// A block's index in the list, which may differ from one version to the next. Files store names.
enum class BlockId : std::uint16_t { air };
enum class TextureId : std::uint16_t {};

enum class Form : std::uint8_t { empty, opaque, leaves, glass, water, cross, boxes };
enum class Sound : std::uint8_t { stone, earth, wood, leaves, cloth, glass, water };
/// Which rule a block follows in joining its neighbours.
enum class Joining : std::uint8_t { none, fence, wall, pane };

constexpr int brightest_glow = 15;
/// The level of flowing water that fills its block, as it does when it falls.
constexpr int full_water_level = 8;

/// The properties that are set by how a block is placed.
enum class Trait : std::uint8_t {
  axis,
  face,
  half,
  open,
  part,
  joins_east,
  joins_south,
  joins_west,
  joins_north,
  hinge
};
constexpr std::size_t trait_count = 10;
/// The value of a trait that a block does not have.
constexpr std::uint8_t no_trait = 7;

/// The values of `Trait::face`. The joins are in the same order.
enum class Facing : std::uint8_t { east, south, west, north, up };
constexpr std::array compass{Side::east, Side::south, Side::west, Side::north};

/// In sixteenths of a block.
struct Cuboid {
  BlockPos min;
  BlockPos max{16, 16, 16};
  std::array<TextureId, 6> textures{};  ///< By `Side`.

  friend bool operator==(const Cuboid&, const Cuboid&) = default;
};

struct Block {
  std::string name;
  std::string title;  ///< Its family and the values that make it an item, such as "log oak".
  BlockId item{};  ///< The one of its poses that an inventory shows.
  Form form = Form::opaque;
  Sound sound = Sound::stone;
  std::uint8_t glow = 0;
  bool passable = false;
  bool mounted = false;
  bool writable = false;  ///< A sign, with text on the front of its first box.
  Joining joining = Joining::none;
  std::uint8_t level = 0;  ///< Of flowing water, from 1 to `full_water_level`. Zero for any other block.
  std::array<std::uint8_t, trait_count> traits{};
  /// Already turned to its pose. A cube or a cross has one, of the whole block.
  std::vector<Cuboid> boxes;
  BlockId desktop{};

  [[nodiscard]] std::uint8_t operator[](Trait trait) const { return traits[index(trait)]; }
  [[nodiscard]] bool has(Trait trait) const { return (*this)[trait] != no_trait; }
};

inline bool is_flowing(const Block& block) { return block.level > 0; }

struct Blocks {
  std::vector<Block> all;
  std::vector<std::string> textures;

  const Block& operator[](BlockId id) const { return all[index(id)]; }
  [[nodiscard]] bool has(BlockId id) const { return index(id) < all.size(); }
  [[nodiscard]] std::optional<BlockId> find(std::string_view name) const;
  /// Adds the name if it is new.
  TextureId texture(const std::string& name);
  /// The same item with one trait changed; the block itself if there is none such.
  [[nodiscard]] BlockId with(BlockId id, Trait trait, int value) const;
};

}  // namespace parlor::voxel
