#include "voxel/shared/far_builds.hpp"

#include "core/bit_stream.hpp"

namespace parlor::voxel {

namespace {

/// Most runs are the same as the one in the cell before, and take one bit.
template <class Stream>
void code_run(Stream& stream, FieldFor<Stream, BlockRun>& run, BlockRun& last) {
  if (stream.changed(run, last)) {
    int bottom = run.bottom - world_bottom;
    int top = run.top - world_bottom;
    stream.below(bottom, world_height + 1);
    stream.below(top, world_height + 1);
    last = {static_cast<std::int16_t>(bottom + world_bottom), static_cast<std::int16_t>(top + world_bottom),
            run.roof, run.wall};
    stream.bits(last.roof, 16);
    stream.bits(last.wall, 16);
  }
  if constexpr (is_reader<Stream>) {
    run = last;
    if (run.bottom > run.top) stream.fail();
  }
}

template <class Stream>
void code_summaries(Stream& stream, FieldFor<Stream, FarBuilds>& builds) {
  stream.list(builds.columns, [&](auto& column) {
    stream.bits(column.at.x, 32);
    stream.bits(column.at.z, 32);
    BuiltCell last;
    stream.list(column.cells, [&](auto& cell) {
      stream.below(cell.place, std::size_t{summary_side} * summary_side);
      code_run(stream, cell.ground, last.ground);
      code_run(stream, cell.floating, last.floating);
    });
    if constexpr (is_reader<Stream>) {
      if (!in_world(chunk_at(column.at, 0))) stream.fail();
    }
  });
}

}  // namespace

void code_far_builds(BitWriter& stream, const FarBuilds& builds) { code_summaries(stream, builds); }
void code_far_builds(BitReader& stream, FarBuilds& builds) { code_summaries(stream, builds); }

}  // namespace parlor::voxel
