// Converts chunks to and from the desktop Cybrion's. It packs palette indices from the lowest bit, as we do,
// but z varies fastest in its chunks, then y, then x. Its palettes begin with air, and may repeat a state.

#include "voxel/io/desktop_chunk.hpp"

#include <bit>

#include "core/mapped.hpp"
#include "voxel/errors.hpp"
#include "voxel/io/data.hpp"
#include "voxel/io/jbt.hpp"

namespace parlor::voxel {

namespace {

/// A chunk's size for each bit of a palette index.
constexpr std::size_t plane_bytes = chunk_volume / 8;
constexpr std::size_t max_bits = 32;

constexpr std::size_t desktop_voxel(int voxel) {
  const auto [x, y, z] = offset_of(voxel);
  return x << 10 | y << 5 | z;
}

/// Adds the block if it is not there.
std::uint64_t place_in(std::vector<BlockId>& palette, BlockId block) {
  const auto place = static_cast<std::size_t>(std::ranges::find(palette, block) - palette.begin());
  if (place == palette.size()) palette.push_back(block);
  return place;
}

std::vector<std::uint64_t> pack_words(std::size_t bits, auto place_of_voxel) {
  std::vector<std::uint64_t> words(bits * chunk_volume / 64);
  for (int voxel = 0; voxel < chunk_volume && bits > 0; ++voxel)
    words[voxel * bits / 64] |= std::uint64_t{place_of_voxel(voxel)} << (voxel * bits % 64);
  return words;
}

}  // namespace

BlockId block_of_state(std::int64_t state) {
  return state >= 0 && state < std::int64_t{desktop_blocks} ? static_cast<BlockId>(state) : BlockId::air;
}

DesktopChunk chunk_from_tag(Bytes tag) {
  const jbt::Tag blocks = jbt::Tag::parse(tag)["blocks"];
  const Bytes data = blocks["data"].bytes();
  if (data.empty()) return {Chunk()};
  const std::size_t bits = data.size() / plane_bytes;
  if (!std::has_single_bit(data.size()) || bits == 0 || bits > max_bits)
    throw Damage(errors::bad_block_width());
  std::vector<std::uint64_t> theirs(data.size() / sizeof(std::uint64_t));
  std::memcpy(theirs.data(), data.data(), data.size());
  const std::vector<jbt::Tag> states = blocks["palette"].items();

  // Only the blocks in use go into our palette, so that its indices are as narrow as possible.
  std::vector<std::uint16_t> our_place(states.size());
  std::vector<int> uses(states.size());
  std::vector<std::uint16_t> places(chunk_volume);
  std::vector<BlockId> palette;
  for (int voxel = 0; voxel < chunk_volume; ++voxel) {
    const std::size_t bit = desktop_voxel(voxel) * bits;
    const std::uint64_t place = theirs[bit / 64] >> (bit % 64) & ((std::uint64_t{1} << bits) - 1);
    if (place >= states.size()) throw Damage(errors::block_not_in_palette());
    if (uses[place]++ == 0)
      our_place[place] = static_cast<std::uint16_t>(place_in(palette, block_of_state(states[place].u32())));
    places[voxel] = our_place[place];
  }
  int unknown = 0;
  for (std::size_t place = 0; place < states.size(); ++place)
    unknown += states[place].u32() < desktop_blocks ? 0 : uses[place];
  auto words = pack_words(Chunk::bits_for(palette.size()), [&](int voxel) { return places[voxel]; });
  return {Chunk::from_parts(std::move(palette), std::move(words)).value(), unknown};
}

Buffer chunk_to_tag(const Chunk& chunk, const Blocks& blocks) {
  std::vector<BlockId> palette{BlockId::air};
  std::vector<std::uint64_t> place_of_block(blocks.all.size());
  for (const BlockId block : chunk.palette())
    place_of_block[index(block)] = place_in(palette, blocks[block].desktop);

  const auto words = pack_words(std::max(1, Chunk::bits_for(palette.size())), [&](int theirs) {
    return place_of_block[index(chunk.at(voxel_of({theirs >> 10, theirs >> 5, theirs})))];
  });
  const auto states =
      mapped(palette, [](BlockId block) { return jbt::u32(static_cast<std::uint32_t>(block)); });
  const Bytes data(reinterpret_cast<const std::uint8_t*>(words.data()), words.size() * sizeof(std::uint64_t));
  return jbt::object({{"blocks", jbt::object({{"data", jbt::bytes(data)}, {"palette", jbt::list(states)}})}});
}

}  // namespace parlor::voxel
