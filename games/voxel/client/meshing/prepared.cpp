#include "voxel/client/meshing/prepared.hpp"

#include <algorithm>
#include <cstring>

namespace parlor::voxel {

namespace {

constexpr Plane plane_of(std::uint32_t row) {
  Plane plane;
  for (auto& layer : plane) layer.fill(row);
  return plane;
}

constexpr Plane nowhere = plane_of(0);
constexpr Plane everywhere = plane_of(~0U);

/// Shallow water is a box of its depth.
Form meshed_as(const Block& block) {
  return is_flowing(block) && block.level < full_water_level ? Form::boxes : block.form;
}

/// The places in the palette of one form that is not opaque. Air has no plane.
struct SeeThrough {
  Plane* plane = nullptr;
  std::vector<std::uint16_t> places;
};

template <class Element, int Count>
using Vector = Element __attribute__((ext_vector_type(Count)));

/// Calls `use` with a row's indices into the palette, each in a lane of its own.
template <int Bits>
[[gnu::always_inline]] inline void with_row(const std::byte* packed, auto use) {
  using Bytes32 = Vector<std::uint8_t, chunk_side>;
  if constexpr (Bits >= 8) {
    Vector<std::conditional_t<Bits == 8, std::uint8_t, std::uint16_t>, chunk_side> places;
    std::memcpy(&places, packed, sizeof places);
    use(places);
  } else {
    // Each byte is widened, and its fields are then spread out by halves.
    using Wide = std::conditional_t<Bits == 4, std::uint16_t,
                                    std::conditional_t<Bits == 2, std::uint32_t, std::uint64_t>>;
    constexpr int count = chunk_side * Bits / 8;
    Vector<std::uint8_t, count> bytes;
    std::memcpy(&bytes, packed, count);
    auto wide = __builtin_convertvector(bytes, Vector<Wide, count>);
    if constexpr (Bits == 4) wide = (wide | wide << 4) & 0x0F0F;
    if constexpr (Bits == 2) {
      wide = (wide | wide << 12) & 0x000F'000F;
      wide = (wide | wide << 6) & 0x0303'0303;
    }
    if constexpr (Bits == 1) {
      wide = (wide | wide << 28) & 0x0000'000F'0000'000F;
      wide = (wide | wide << 14) & 0x0003'0003'0003'0003;
      wide = (wide | wide << 7) & 0x0101'0101'0101'0101;
    }
    use(__builtin_bit_cast(Bytes32, wide));
  }
}

/// One vector comparison finds an entry of the palette in a whole row.
template <int Bits>
[[gnu::always_inline]] inline std::array<std::uint32_t, chunk_side> find_in_layer(
    const std::byte* layer, std::span<const std::uint16_t> entries) {
  using Place = std::conditional_t<(Bits > 8), std::uint16_t, std::uint8_t>;
  constexpr std::ptrdiff_t row_bytes = chunk_side * Bits / 8;
  std::array<std::uint32_t, chunk_side> found{};
  for (std::size_t first = 0; first < entries.size(); first += 4) {
    const auto entry = [&](std::size_t i) {
      return static_cast<Place>(entries[std::min(first + i, entries.size() - 1)]);
    };
    const std::array four{entry(0), entry(1), entry(2), entry(3)};
    for (int z = 0; z < chunk_side; ++z) {
      with_row<Bits>(layer + z * row_bytes, [&](const auto& row) {
        const auto is_entry = (row == four[0]) | (row == four[1]) | (row == four[2]) | (row == four[3]);
        found[z] |=
            __builtin_bit_cast(std::uint32_t, __builtin_convertvector(is_entry, Vector<bool, chunk_side>));
      });
    }
  }
  return found;
}

/// What is not see-through is opaque.
template <int Bits>
void read_planes(const Chunk& chunk, std::span<const SeeThrough> forms, Plane* opaque) {
  constexpr std::ptrdiff_t layer_bytes = chunk_side * chunk_side * Bits / 8;
  const std::byte* layer = std::as_bytes(std::span(chunk.words())).data();
  for (int y = 0; y < chunk_side; ++y, layer += layer_bytes) {
    if (y > 0 && std::memcmp(layer, layer - layer_bytes, layer_bytes) == 0) {
      for (const SeeThrough& form : forms) {
        if (form.plane != nullptr) (*form.plane)[y] = (*form.plane)[y - 1];
      }
      if (opaque != nullptr) (*opaque)[y] = (*opaque)[y - 1];
      continue;
    }
    std::array<std::uint32_t, chunk_side> others{};
    for (const auto& [plane, entries] : forms) {
      const auto found = find_in_layer<Bits>(layer, entries);
      for (int z = 0; z < chunk_side; ++z) others[z] |= found[z];
      if (plane != nullptr) (*plane)[y] = found;
    }
    for (int z = 0; z < chunk_side && opaque != nullptr; ++z) (*opaque)[y][z] = ~others[z];
  }
}

}  // namespace

PreparedChunk::PreparedChunk(Chunk chunk, const Blocks& blocks) : chunk_(std::move(chunk)) {
  bool glows = false;
  for (const BlockId id : chunk_.palette()) {
    forms_ |= 1U << index(meshed_as(blocks[id]));
    glows = glows || blocks[id].glow > 0;
  }
  std::array<Plane*, index(Form::boxes) + 1> own{};
  for (std::size_t i = 0; i < planes_.size(); ++i) {
    const auto form = static_cast<Form>(i);
    if (form != Form::empty && may_have(form) && !is_all(form))
      own[i] = own_planes_.emplace_back(std::make_unique_for_overwrite<Plane>()).get();
    planes_[i] = own[i] != nullptr ? own[i] : is_all(form) ? &everywhere : &nowhere;
  }
  std::vector<SeeThrough> entries;
  for (std::size_t i = 0; i < own.size() && !own_planes_.empty(); ++i) {
    const auto form = static_cast<Form>(i);
    if (form == Form::opaque || !may_have(form)) continue;
    SeeThrough& entry = entries.emplace_back(own[i]);
    for (std::size_t place = 0; place < chunk_.palette().size(); ++place) {
      if (meshed_as(blocks[chunk_.palette()[place]]) == form)
        entry.places.push_back(static_cast<std::uint16_t>(place));
    }
  }
  Plane* opaque = own[index(Form::opaque)];
  switch (own_planes_.empty() ? 0 : chunk_.bits()) {
    case 1: read_planes<1>(chunk_, entries, opaque); break;
    case 2: read_planes<2>(chunk_, entries, opaque); break;
    case 4: read_planes<4>(chunk_, entries, opaque); break;
    case 8: read_planes<8>(chunk_, entries, opaque); break;
    case 16: read_planes<16>(chunk_, entries, opaque); break;
    default: break;
  }
  for (int voxel = 0; glows && voxel < chunk_volume; ++voxel) {
    if (const int glow = blocks[chunk_.at(voxel)].glow; glow > 0) lamps_.push_back({offset_of(voxel), glow});
  }
}

PreparedColumn prepare(Column column, const Blocks& blocks) {
  PreparedColumn prepared;
  for (int level = 0; level < column_chunks; ++level)
    prepared[level] = std::make_shared<PreparedChunk>(std::move(column[level]), blocks);
  return prepared;
}

}  // namespace parlor::voxel
