#pragma once

#include "engine/recorder.hpp"
#include "engine/seat.hpp"
#include "paddles/sim/world.hpp"
#include "paddles_generated.h"

namespace parlor::paddles {

/// Appends a `fb::View`.
inline void encode_view(const World& world, Seat viewer, Buffer& out) {
  flatbuffers::FlatBufferBuilder builder;
  const auto paddle_x = builder.CreateVector(world.paddle_x.data(), world.paddle_x.size());
  const auto scores = builder.CreateVector(world.scores.data(), world.scores.size());
  builder.Finish(fb::CreateView(
      builder, world.ball.x, world.ball.y, paddle_x, world.rules.paddle_width, scores, world.points_to_win,
      static_cast<std::int8_t>(world.winner().value_or(-1)), static_cast<std::uint16_t>(viewer)));
  out.insert(out.end(), builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize());
}

/// Records seat 0's view at every tick. A view is so small that a change is just another keyframe.
class ViewRecorder final : public Recorder {
 public:
  explicit ViewRecorder(const World& world) : world_(world) {}

  [[nodiscard]] int ticks_per_second() const override { return paddles::ticks_per_second; }
  [[nodiscard]] std::optional<int> due() const override { return world_.tick; }
  void write_keyframe(Buffer& out) override { encode_view(world_, Seat{0}, out); }
  void write_change(Buffer& out, std::vector<Mark>& /*marks*/) override { write_keyframe(out); }

 private:
  const World& world_;
};

}  // namespace parlor::paddles
