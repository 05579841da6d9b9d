#include <queue>
#include <set>

#include "voxel/client/mesh_worker.hpp"
#include "voxel/client/model.hpp"
#include "voxel/tests/staging.hpp"

namespace parlor::voxel {
namespace {

/// Random boxes of blocks in and round the chunk at the origin.
class Jumble {
 public:
  static constexpr int level = ChunkPos{}.level();

  Jumble(std::uint64_t seed, const std::vector<BlockId>& kinds, int boxes, int largest) {
    Random random(seed);
    const auto anywhere = [&] {
      return BlockPos{random.between(-18, 38), random.between(-18, 38), random.between(-18, 38)};
    };
    for (; boxes > 0; --boxes) {
      const BlockPos corner = anywhere();
      const BlockId block = kinds[random.below(kinds.size())];
      const BlockPos size{random.between(0, largest), random.between(0, largest), random.between(0, largest)};
      BlockBox{corner, corner + (all_blocks()[block].glow > 0 ? BlockPos{} : size)}.for_each(
          [&](BlockPos at) { column_of(at)[chunk_of(at).level()].set(voxel_of(at), block); });
    }
    for (std::size_t i = 0; i < columns_.size(); ++i) around.columns[i] = prepare(columns_[i], all_blocks());
  }

  BlockId id(BlockPos at) { return column_of(at)[chunk_of(at).level()].at(voxel_of(at)); }
  const Block& operator[](BlockPos at) { return all_blocks()[id(at)]; }

  Neighbourhood around;

 private:
  Column& column_of(BlockPos at) { return columns_[3 * chunk_of(at).z + chunk_of(at).x + 4]; }

  std::array<Column, 9> columns_;
};

constexpr BlockBox middle{{}, {31, 31, 31}};

unsigned occlusion_of(Jumble& world, BlockPos front, Axes axes, int corner) {
  BlockPos u;
  BlockPos v;
  u[axes.u] = corner % 2 * 2 - 1;
  v[axes.v] = corner / 2 * 2 - 1;
  const auto solid = [&](BlockPos step) { return world[front + step].form == Form::opaque ? 1U : 0U; };
  return solid(u) + solid(v) == 2 ? 3 : solid(u) + solid(v) + solid(u + v);
}

TEST(Meshing, MergedQuadsCoverExactlyTheExposedFacesEachWithItsOwnOcclusion) {
  std::vector kinds{BlockId::air,   stone(),        named("sand"),
                    named("glass"), named("water"), named("leaf[type=oak]")};
  const auto mesher = std::make_unique<Mesher>(all_blocks());
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    // From large boxes of one kind to specks of many, and so through every width of palette.
    std::vector<BlockId> some = kinds;
    some.resize(std::min<std::size_t>(2 + 2 * seed, kinds.size()));
    for (std::size_t id = 1; seed > 3 && id < (seed == 4 ? 42 : all_blocks().all.size()); ++id)
      some.push_back(static_cast<BlockId>(id));
    // Shallow water is not a cube.
    std::erase_if(some, [](BlockId id) { return is_flowing(all_blocks()[id]); });
    Jumble world(seed, some, seed < 3 ? 80 : 9000, seed < 3 ? 20 : 1);
    std::set<std::pair<BlockPos, Side>> exposed;
    middle.for_each([&](BlockPos at) {
      const Form form = world[at].form;
      for (const Side side : all_sides) {
        const Form next = world[at + step_to(side)].form;
        if (form != Form::empty && form < Form::cross && next != Form::opaque && next != form)
          exposed.emplace(at, side);
      }
    });
    const std::size_t faces = exposed.size();

    std::vector<Quad> quads;
    mesher->mesh(world.around, Jumble::level, nullptr, quads);
    std::erase_if(quads,
                  [](const Quad& quad) { return all_blocks()[quad.shading.block()].form >= Form::cross; });
    for (const Quad& quad : quads) {
      const auto side = static_cast<Side>(quad.face);
      const Axes axes = axes_of(side);
      BlockPos first{quad.origin[0] / 16, quad.origin[1] / 16, quad.origin[2] / 16};
      first[axes.normal] -= is_positive(side) ? 1 : 0;
      BlockPos last = first;
      last[axes.u] += quad.width / 16 - 1;
      last[axes.v] += quad.height / 16 - 1;
      BlockBox{first, last}.for_each([&](BlockPos at) {
        ASSERT_EQ(exposed.erase({at, side}), 1U);
        ASSERT_EQ(quad.shading.block(), world.id(at));
        for (int corner = 0; corner < 4 && world[at].form <= Form::leaves; ++corner)
          ASSERT_EQ(quad.shading.occlusion(corner), occlusion_of(world, at + step_to(side), axes, corner));
      });
    }
    EXPECT_EQ(exposed.size(), 0U) << seed;
    EXPECT_GT(faces, 500U);
    EXPECT_LT(quads.size(), seed < 3 ? faces / 3 : faces);
  }
}

/// Breadth first from every source, a block at a time.
std::map<BlockPos, int> flood(Jumble& world, const BlockBox& within,
                              const std::vector<std::pair<int, BlockPos>>& sources) {
  std::map<BlockPos, int> levels;
  for (std::priority_queue queue(sources.begin(), sources.end()); !queue.empty();) {
    const auto [level, at] = queue.top();
    queue.pop();
    if (!levels.try_emplace(at, level).second || level == 1) continue;
    for (const Side side : all_sides) {
      const BlockPos next = at + step_to(side);
      if (within.contains(next) && world[next].form != Form::opaque && !levels.contains(next))
        queue.emplace(level - 1, next);
    }
  }
  return levels;
}

void expect_light_as_a_flood_gives(std::uint64_t seed, const BlockBox& checked) {
  Jumble world(seed,
               {stone(), stone(), named("water"), named("glass"), named("leaf[type=oak]"),
                named("torch[face=up]"), named("lamp[type=sea]")},
               260, 14);
  const BlockBox within = checked.grown(brightest - 1);
  std::vector<std::pair<int, BlockPos>> sun;
  std::vector<std::pair<int, BlockPos>> lamps;
  within.for_each([&](BlockPos at) {
    if (world[at].glow > 0) lamps.emplace_back(world[at].glow, at);
    if (at.y != within.min.y) return;
    int level = brightest;
    for (at.y = 60; at.y >= within.min.y && world[at].form != Form::opaque && world[at].form != Form::leaves;
         --at.y) {
      if (world[at].form == Form::water) level = deep_water_light;
      if (within.contains(at)) sun.emplace_back(level, at);
    }
  });
  auto sky = flood(world, within, sun);
  auto glow = flood(world, within, lamps);

  ColumnLight light;
  light.compute(world.around);
  const auto levels = std::make_unique<ChunkLight>();
  light.read(Jumble::level, *levels);
  std::set<int> seen;
  checked.for_each([&](BlockPos at) {
    ASSERT_EQ(levels->levels[ChunkLight::place(at)], sky[at] | glow[at] << 8)
        << at.x << " " << at.y << " " << at.z;
    seen.insert(sky[at] | glow[at] << 8);
  });
  EXPECT_GT(seen.size(), 12U);
}

TEST(Light, IsWhatAFloodFromTheSkyAndTheLampsGivesAtAChunksCorner) {
  expect_light_as_a_flood_gives(1, {{-1, -1, 24}, {7, 7, 32}});
}

TEST(LongLight, IsWhatAFloodGivesEverywhere) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) expect_light_as_a_flood_gives(seed, middle.grown(1));
}

TEST(Meshing, FlatLandIsOneSunlitQuadAColumnAndASealedRoomIsInTheGloom) {
  const auto worker = std::make_unique<MeshWorker>(all_blocks(), Landscape{.land = Land::flat});
  const ColumnMesh& plain = worker->mesh({.column = {-1'000'000, 5}});
  ASSERT_EQ(plain[index(Pass::solid)].size(), 4U);
  EXPECT_EQ(plain[index(Pass::solid)][0].look >> 16U & 31U, unsigned{Shading::full_light});

  const std::vector<Change> room{{{3, -40, 3}, BlockId::air}};
  EXPECT_EQ(worker->mesh({.with_unlit = true, .changes = room})[index(Pass::unlit)].size(), 6 * 4U);
  EXPECT_EQ(worker->mesh({.changes = room})[index(Pass::unlit)].size(), 0U);
}

TEST(Meshing, ABoxsModelIsClosedAndFacesOutward) {
  const Yard yard;
  const Model model = model_of({{-20, -3, 0}, {19, 0, 1}}, all_blocks(), yard.read);
  // Six times the volume is the sum of these triple products, for any closed surface.
  double volume = 0;
  for (std::size_t quad = 0; quad < model.faces.size(); ++quad) {
    const auto at = [&](std::size_t corner, std::size_t axis) {
      return model.positions[12 * quad + 3 * corner + axis % 3];
    };
    for (std::size_t second = 1; second < 3; ++second) {
      for (std::size_t axis = 0; axis < 3; ++axis)
        volume += at(0, axis) * (at(second, axis + 1) * at(second + 1, axis + 2) -
                                 at(second, axis + 2) * at(second + 1, axis + 1));
    }
  }
  EXPECT_DOUBLE_EQ(volume / 6, 40 * 3 * 2);
}

}  // namespace
}  // namespace parlor::voxel
