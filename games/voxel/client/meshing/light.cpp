#include "voxel/client/meshing/light.hpp"

#include <cstring>

namespace parlor::voxel {

namespace {

using TwoRows = std::uint64_t __attribute__((vector_size(16)));
using EightLevels = std::uint16_t __attribute__((vector_size(16)));

/// These need no alignment.
template <class Vector = TwoRows>
Vector load(const auto* first) {
  Vector vector;
  std::memcpy(&vector, first, sizeof vector);
  return vector;
}

void store(auto* first, auto vector) { std::memcpy(first, &vector, sizeof vector); }

/// The last 16 of the west, all of the middle, and the first 16 of the east.
template <Form Cube>
std::uint64_t wide_row(const std::array<const PreparedChunk*, 3>& chunks, int y, int z) {
  const auto bits = [&](std::size_t i) -> std::uint64_t { return chunks[i]->plane(Cube)[y][z % chunk_side]; };
  return bits(0) >> 16U | bits(1) << 16U | bits(2) << 48U;
}

int highest_level_in_use(const Neighbourhood& around) {
  int level = column_chunks - 1;
  const auto is_empty = [&](const PreparedColumn& column) { return column[level]->is_all(Form::empty); };
  while (level >= 0 && std::ranges::all_of(around.columns, is_empty)) --level;
  return level;
}

}  // namespace

void ColumnLight::compute(const Neighbourhood& around) {
  // A lamp on the highest block lights the air above it.
  top_ = 1 + (highest_level_in_use(around) + 1) * chunk_side + margin;
  const auto layers = static_cast<std::size_t>(top_) + 1;
  for (auto* list : {&open_, &frontier_, &next_}) list->resize(std::max(list->size(), layers));
  in_frontier_.assign(layers, false);
  find_open_space(around);
  spread(sky_, {});

  const std::vector<Source> lamps = find_lamps(around);
  in_frontier_.assign(layers, false);
  lamps_.lit.assign(layers, false);
  if (!lamps.empty()) spread(lamps_, lamps);
}

/// Also puts what the sun shines straight down on into `frontier_`. Leaves and water stop its rays, although
/// light still spreads through them.
void ColumnLight::find_open_space(const Neighbourhood& around) {
  Layer sun{};
  std::fill(sun.begin() + 1, sun.end() - 1, ~std::uint64_t{0});
  Layer through_water = sun;
  for (int layer = top_ - 1; layer > 0; --layer) {
    const int level = (layer - 1) / chunk_side;
    const int y = (layer - 1) % chunk_side;
    if (level >= column_chunks) open_[layer] = sun;
    for (int row = 0; row < side && level < column_chunks; row += margin) {
      const int z = (row + margin) / chunk_side - 1;
      const std::array chunks{around(-1, z)[level].get(), around(0, z)[level].get(),
                              around(1, z)[level].get()};
      for (int i = row; i < row + margin; ++i) {
        open_[layer][i + 1] = ~wide_row<Form::opaque>(chunks, y, i + margin);
        if (through_water[i + 1] == 0) continue;
        through_water[i + 1] &= open_[layer][i + 1] & ~wide_row<Form::leaves>(chunks, y, i + margin);
        sun[i + 1] &= through_water[i + 1] & ~wide_row<Form::water>(chunks, y, i + margin);
      }
    }
    in_frontier_[layer] = std::ranges::any_of(sun, [](std::uint64_t row) { return row != 0; });
    if (in_frontier_[layer]) frontier_[layer] = sun;
    if (through_water != sun) underwater_sun_.emplace_back(layer, through_water);
  }
}

void ColumnLight::add_underwater_sun() {
  for (const auto& [layer, through_water] : underwater_sun_) {
    if (!in_frontier_[layer]) frontier_[layer] = {};
    in_frontier_[layer] = true;
    for (int row = 1; row <= side; ++row) frontier_[layer][row] |= through_water[row] & dark_[layer][row];
  }
  underwater_sun_.clear();
}

std::vector<ColumnLight::Source> ColumnLight::find_lamps(const Neighbourhood& around) {
  std::vector<Source> lamps;
  BlockBox{{-1, 0, -1}, {1, column_chunks - 1, 1}}.for_each([&](BlockPos chunk) {
    for (const auto& [offset, glow] : around(chunk.x, chunk.z)[chunk.y]->lamps()) {
      const BlockPos at = offset + BlockPos{chunk.x * chunk_side + margin, chunk.y * chunk_side,
                                            chunk.z * chunk_side + margin};
      if (at.x >= 0 && at.x < side && at.z >= 0 && at.z < side)
        lamps.push_back({at.y + 1, at.z + 1, at.x, glow});
    }
  });
  return lamps;
}

void ColumnLight::spread(Levels& levels, std::span<const Source> lamps) {
  dark_.assign(open_.begin(), open_.begin() + top_);
  levels.planes.resize(std::max(levels.planes.size(), in_frontier_.size()));
  levels.lit.assign(in_frontier_.size(), false);
  for (int level = brightest; level > 0; --level) {
    if (level < brightest) grow_frontier();
    if (level == deep_water_light) add_underwater_sun();
    for (const Source& lamp : lamps) {
      const std::uint64_t bit = std::uint64_t{1} << lamp.bit;
      const bool outshone = (open_[lamp.layer][lamp.row] & ~dark_[lamp.layer][lamp.row] & bit) != 0;
      if (lamp.glow != level || outshone) continue;
      if (!in_frontier_[lamp.layer]) frontier_[lamp.layer] = {};
      in_frontier_[lamp.layer] = true;
      frontier_[lamp.layer][lamp.row] |= bit;
    }
    record_frontier(levels, level);
  }
}

void ColumnLight::grow_frontier() {
  const Layer nothing{};
  std::vector<bool> reached(in_frontier_.size());
  const auto front = [&](int layer) -> const Layer& {
    return in_frontier_[layer] ? frontier_[layer] : nothing;
  };
  for (int layer = 1; layer < top_; ++layer) {
    if (!in_frontier_[layer - 1] && !in_frontier_[layer] && !in_frontier_[layer + 1]) continue;
    const Layer& below = front(layer - 1);
    const Layer& here = front(layer);
    const Layer& above = front(layer + 1);
    const Layer& dark = dark_[layer];
    Layer& next = next_[layer];
    TwoRows any{};
    for (int row = 1; row <= side; row += 2) {
      const TwoRows along = load(&here[row]) << 1U | load(&here[row]) >> 1U;
      const TwoRows across =
          load(&here[row - 1]) | load(&here[row + 1]) | load(&below[row]) | load(&above[row]);
      const TwoRows grown = (along | across) & load(&dark[row]);
      store(&next[row], grown);
      any |= grown;
    }
    reached[layer] = (any[0] | any[1]) != 0;
  }
  std::swap(frontier_, next_);
  in_frontier_ = std::move(reached);
}

void ColumnLight::record_frontier(Levels& levels, int level) {
  for (int layer = 1; layer < top_; ++layer) {
    if (!in_frontier_[layer]) continue;
    if (!levels.lit[layer]) levels.planes[layer] = {};
    levels.lit[layer] = true;
    const Layer& front = frontier_[layer];
    Layer& dark = dark_[layer];
    for (int row = 1; row <= side; row += 2) store(&dark[row], load(&dark[row]) & ~load(&front[row]));
    for (int bit = 0; bit < 4; ++bit) {
      if ((level >> bit & 1) == 0) continue;
      Layer& plane = levels.planes[layer][bit];
      for (int row = margin; row < margin + ChunkLight::side; row += 2)
        store(&plane[row], load(&plane[row]) | load(&front[row]));
    }
  }
}

bool ColumnLight::reaches(int level) const {
  for (int layer = level * chunk_side; layer < level * chunk_side + ChunkLight::side; ++layer) {
    if (layer >= top_ || sky_.lit[layer] || lamps_.lit[layer]) return true;
  }
  return false;
}

void ColumnLight::read(int level, ChunkLight& out) const {
  constexpr EightLevels each_bit{1, 2, 4, 8, 16, 32, 64, 128};
  for (int y = -1; y <= chunk_side; ++y) {
    const int layer = level * chunk_side + y + 1;
    std::uint16_t* const first = &out.levels[ChunkLight::place({-1, y, -1})];
    std::fill_n(first, ChunkLight::side * ChunkLight::row_length, layer >= top_ ? brightest : 0);
    for (int plane = 0; plane < 8 && layer < top_; ++plane) {
      const Levels& levels = plane < 4 ? sky_ : lamps_;
      const auto worth = static_cast<std::uint16_t>(1U << (plane < 4 ? plane : plane + 4));
      for (int z = 0; z < ChunkLight::side && levels.lit[layer]; ++z) {
        std::uint64_t bits = levels.planes[layer][plane % 4][margin + z] >> (margin - 1U);
        for (int x = 0; x < ChunkLight::row_length && bits != 0; x += 8, bits >>= 8U) {
          const auto is_set =
              reinterpret_cast<EightLevels>((each_bit & static_cast<std::uint16_t>(bits)) != 0);
          std::uint16_t* eight = &first[z * ChunkLight::row_length + x];
          store(eight, load<EightLevels>(eight) | (is_set & worth));
        }
      }
    }
  }
}

}  // namespace parlor::voxel
