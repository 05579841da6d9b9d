#include "royale/shared/command.hpp"

#include "core/bit_stream.hpp"
#include "core/id.hpp"

namespace parlor::royale {

namespace {

constexpr int count_bits = 4;
static_assert(max_commands_per_message == 1U << count_bits);

void code(auto& stream, auto& command) {
  if (stream.flag(command.moving)) stream.angle(command.heading, Command::heading_bits);
  stream.angle(command.aim, Command::aim_bits);
  if (stream.flag(command.firing)) stream.bits(command.seen_tick, 8);
  if (!stream.changed(command.action.verb, Verb::none)) return;
  stream.below(command.action.verb, index(Verb::follow) + 1);
  stream.bits(command.action.argument, 7);
  if (command.action.verb == Verb::use) stream.below(command.action.reach, Action::full_reach + 1);
  if (command.action.verb == Verb::ping) {
    stream.bits(command.action.place.x, 10);
    stream.bits(command.action.place.y, 10);
  }
}

}  // namespace

void Command::steer(Vec2 walk, Angle look) {
  moving = walk != Vec2{};
  heading = Angle::of(walk).rounded_to(heading_bits);
  aim = look.rounded_to(aim_bits);
}

void encode_commands(std::span<const Command> commands, Buffer& out) {
  BitWriter writer(out);
  writer.bits(commands.size() - 1, count_bits);
  for (const Command& command : commands) code(writer, command);
}

bool decode_commands(Bytes message, std::vector<Command>& commands) {
  BitReader reader(message);
  std::size_t more = 0;
  reader.bits(more, count_bits);
  commands.assign(more + 1, Command{});
  for (Command& command : commands) code(reader, command);
  return reader.finished();
}

}  // namespace parlor::royale
