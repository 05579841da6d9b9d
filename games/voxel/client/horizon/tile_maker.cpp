#include "voxel/client/horizon/tile_maker.hpp"

#include <algorithm>
#include <tuple>

#include "core/bit_stream.hpp"

namespace parlor::voxel {

namespace {

constexpr int full = FarLook::full;
/// Daylight reaches this far down a side, below the lowest ground next to it.
constexpr int lit_depth = 8;
/// As client/meshing/light.hpp lights the bed of deep water.
constexpr int least_bed_light = 4;
/// These stand for the ambient occlusion and the shade of real blocks.
constexpr int step_occlusion = 3;
constexpr int crown_occlusion = 2;
constexpr int under_crown_occlusion = 6;
/// Above this level a cell is wider than a tree, so a wood is a tint and not trees.
constexpr int last_level_with_trees = 1;

/// The generator's answers for a tile's cells, and for a ring of cells round it.
class Survey {
 public:
  Survey(TilePos at, const Generator& generator) : is_finest_(at.level == 0) {
    // The generator answers only at multiples of four, which are the corners of the finest cells.
    const int middle = is_finest_ ? 0 : at.cell() / 2;
    samples_.reserve(std::size_t{side} * side);
    for (int z = -1; z < side - 1; ++z) {
      for (int x = -1; x < side - 1; ++x)
        samples_.push_back(generator.surface_at(at.corner().x + x * at.cell() + middle,
                                                at.corner().z + z * at.cell() + middle));
    }
  }

  [[nodiscard]] int height(int x, int z) const {
    if (!is_finest_) return sample(x, z).height;
    int sum = 2;
    for (int corner = 0; corner < 4; ++corner) sum += sample(x + corner % 2, z + corner / 2).height;
    return sum >> 2;
  }

  [[nodiscard]] Surface surface(int x, int z) const {
    const int level = height(x, z);
    Surface found = sample(x, z);
    // On a shore, take a corner that is on the same side of it as the middle.
    for (int corner = 1; corner < 4 && (found.height < sea_level) != (level < sea_level); ++corner)
      found = sample(x + corner % 2, z + corner / 2);
    found.height = static_cast<std::int16_t>(level);
    return found;
  }

  [[nodiscard]] int lowest_round(int x, int z) const {
    return std::min({height(x, z), height(x - 1, z), height(x + 1, z), height(x, z - 1), height(x, z + 1)});
  }

 private:
  static constexpr int side = tile_cells + 3;

  [[nodiscard]] const Surface& sample(int x, int z) const { return samples_[(z + 1) * side + x + 1]; }

  bool is_finest_;
  std::vector<Surface> samples_;
};

class BoxPainter {
 public:
  BoxPainter(const Blocks& blocks, TilePos at) : blocks_(blocks), at_(at) {}

  /// `lowest` is the lowest ground next to it, and `luck` a hash of its place.
  [[nodiscard]] FarBox natural(const Surface& surface, int lowest, std::uint32_t luck) const {
    if (surface.top == BlockId::air) return {};
    const int foot = lowest - lit_depth;
    if (surface.water != BlockId::air) {
      const BlockRun sea{static_cast<std::int16_t>(surface.height + 1), sea_level + 1, surface.water,
                         is_water(surface.water) ? surface.top : surface.water};
      return with_foot(built(sea), foot);
    }
    // In sixteenths. Cliffs begin at a slope of about one, and are all that shows at two.
    const int slope = 16 * (surface.height - lowest) / at_.cell();
    const int rock = slope - 18 + 2 * at_.level;
    const int shade = std::min(slope / 5, step_occlusion) + surface.tree_cover / 40;
    FarBox box{0, static_cast<std::int16_t>(surface.height + 1),
               FarLook::of(roof_of(surface.top), roof_of(surface.side), rock, full, shade),
               FarLook::of(wall_of(surface.top), wall_of(surface.side), rock, full, step_occlusion)};
    // One wall stands for many low steps, which the eye blends with the ground between them.
    if (rock <= 0)
      box.wall =
          FarLook::of(wall_of(surface.top), roof_of(surface.top), 2 + 2 * at_.level, full, step_occlusion);
    if (surface.tree_cover > 0 && rock < full / 2) add_trees(box, surface, luck);
    return with_foot(box, foot);
  }

  [[nodiscard]] FarBox built(const BlockRun& run) const {
    if (run.empty() || !blocks_.has(run.roof) || !blocks_.has(run.wall)) return {};
    if (is_water(run.roof)) {
      const int light = std::max(full - (run.top - run.bottom), least_bed_light);
      const FarLook look{FarLook::of(roof_of(run.wall), roof_of(run.roof), 0, light, 0).bits |
                         FarLook::water};
      return {run.bottom, run.top, look, look};
    }
    const auto plain = [this](BlockId block, TextureId texture) {
      return FarLook{FarLook::of(texture, texture, 0, full, 0).bits |
                     (blocks_[block].glow > 0 ? FarLook::glows : 0)};
    };
    return {run.bottom, run.top, plain(run.roof, roof_of(run.roof)), plain(run.wall, wall_of(run.wall))};
  }

  static FarBox with_foot(FarBox box, int foot) {
    box.bottom = static_cast<std::int16_t>(std::max(foot, world_bottom));
    return box;
  }

 private:
  [[nodiscard]] bool is_water(BlockId block) const { return blocks_[block].form == Form::water; }
  [[nodiscard]] TextureId texture(BlockId block, Side side) const {
    return blocks_[block].boxes.empty() ? TextureId{} : blocks_[block].boxes[0].textures[index(side)];
  }
  [[nodiscard]] TextureId roof_of(BlockId block) const { return texture(block, Side::up); }
  [[nodiscard]] TextureId wall_of(BlockId block) const { return texture(block, Side::south); }

  void add_trees(FarBox& box, const Surface& surface, std::uint32_t luck) const {
    const TextureId leaves = roof_of(surface.leaves);
    const auto roll = static_cast<int>(luck & 255U);
    int share = full;
    int rise = surface.tree_height - 2 + static_cast<int>(luck >> 8U & 3U);
    if (at_.level > last_level_with_trees) {
      // From the side, crowns hide more of the ground than they do from above.
      share = std::min(full, surface.tree_cover * (256 + roll) / 3600);
      rise = rise * share / full;
    } else if (roll >= surface.tree_cover) {
      return;
    }
    if (share == 0) return;
    box.top = static_cast<std::int16_t>(std::min(box.top + std::max(rise, 0), world_top));
    box.roof = FarLook::of(roof_of(surface.top), leaves, share, full, crown_occlusion * share / full);
    box.wall = FarLook::of(roof_of(surface.top), leaves, share, full,
                           std::max(step_occlusion, under_crown_occlusion * share / full));
  }

  const Blocks& blocks_;
  TilePos at_;
};

/// A cell that is wider than a summary's takes after one of those in it. That is not the highest, so that a
/// pole does not become a tower, but it is high enough that a wall which crosses half of the cell shows.
void add_builds(FarTile& tile, const FarBuilds& builds, const BoxPainter& painter) {
  const TilePos at = tile.at;
  std::vector<std::pair<int, const BuiltCell*>> parts;
  for (const ColumnSummary& column : builds.columns) {
    if (TilePos::holding(column.at, at.level) != at) continue;
    const BlockPos corner = chunk_at(column.at, 0).corner() - at.corner();
    for (const BuiltCell& cell : column.cells) {
      const int x = (corner.x + cell.place % summary_side * summary_cell) / at.cell();
      const int z = (corner.z + cell.place / summary_side * summary_cell) / at.cell();
      parts.emplace_back(z * tile_cells + x, &cell);
    }
  }
  std::ranges::sort(parts, {}, [](const auto& part) {
    return std::tuple(part.first, -part.second->top(), part.second->place);
  });

  const int across = 1 << at.level;
  const int rank = std::max(1, across / 2);
  for (auto first = parts.begin(), end = first; first != parts.end(); first = end) {
    const int cell = first->first;
    end = std::find_if(first, parts.end(), [&](const auto& part) { return part.first != cell; });
    if (end - first < rank) continue;
    const BuiltCell& chosen = *first[rank - 1].second;
    FarBox& ground = tile.ground[cell];
    if (chosen.ground.top >= ground.top || 2 * (end - first) >= across * across) {
      const int foot = std::min<int>(ground.bottom, chosen.ground.bottom - lit_depth);
      ground = BoxPainter::with_foot(painter.built(chosen.ground), foot);
    }
    tile.floating[cell] = painter.built(chosen.floating);
  }
}

template <class Stream>
void code_orders(Stream& stream, FieldFor<Stream, std::vector<TileOrder>>& orders) {
  stream.list(orders, [&](auto& order) {
    stream.bits(order.id, 32);
    stream.below(order.at.level, coarsest_level + 1);
    stream.bits(order.at.x, 32);
    stream.bits(order.at.z, 32);
    code_far_builds(stream, order.builds);
  });
}

}  // namespace

void encode_orders(const std::vector<TileOrder>& orders, Buffer& out) {
  BitWriter writer(out);
  code_orders(writer, orders);
}

std::optional<std::vector<TileOrder>> decode_orders(Bytes message) {
  BitReader reader(message);
  std::vector<TileOrder> orders;
  code_orders(reader, orders);
  return reader.finished() ? std::optional(std::move(orders)) : std::nullopt;
}

FarTile make_tile(const TileOrder& order, const Generator& generator, const Blocks& blocks) {
  const TilePos at = order.at;
  const Survey survey(at, generator);
  const BoxPainter painter(blocks, at);
  const std::vector<FarBox> none(std::size_t{tile_cells} * tile_cells);
  FarTile tile{at, none, none};
  for (int z = 0; z < tile_cells; ++z) {
    for (int x = 0; x < tile_cells; ++x) {
      const std::uint32_t luck = hash_place(0, at.x * tile_cells + x, at.level, at.z * tile_cells + z);
      tile.ground[z * tile_cells + x] =
          painter.natural(survey.surface(x, z), survey.lowest_round(x, z), luck);
    }
  }
  add_builds(tile, order.builds, painter);
  for (std::vector<FarBox>* boxes : {&tile.ground, &tile.floating}) {
    const int top = std::ranges::max(*boxes, {}, &FarBox::top).top;
    if (top == world_bottom) *boxes = std::vector<FarBox>();
    tile.top = std::max(tile.top, top);
  }
  return tile;
}

}  // namespace parlor::voxel
