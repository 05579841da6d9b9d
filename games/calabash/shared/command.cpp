#include "calabash/shared/command.hpp"

#include "calabash/shared/coding.hpp"

namespace parlor::calabash {

namespace {

void code(auto& stream, Like<Select> auto& select) { stream.below(select.unit, unit_count); }

void code_heading(auto& stream, auto& heading) {
  stream.near(heading.x, 0);
  stream.near(heading.y, 0);
}

void code(auto& stream, Like<Step> auto& step) { code_heading(stream, step.heading); }
void code(auto& stream, Like<Dodge> auto& dodge) { code_heading(stream, dodge.heading); }

void code(auto& stream, Like<Cast> auto& cast) {
  stream.below(cast.slot, both_slots.size());
  bool is_aimed = cast.aim.has_value();
  if (!stream.flag(is_aimed)) return;
  if constexpr (is_reader<decltype(stream)>) cast.aim.emplace();
  code_point(stream, *cast.aim);
}

void code(auto& stream, Like<Pick> auto& pick) {
  stream.below(pick.side, both_sides.size());
  stream.flag(pick.ready);
  for (auto& cell : pick.formation) code_cell(stream, cell);
  stream.below(pick.hero, unit_count);
}

/// The host knows who it is from.
void code(auto& stream, Like<SquadOrder> auto& order) {
  stream.below(order.kind, SquadOrder::kind_count);
  code_cell(stream, order.cell);
}

bool is_valid(const Command& command) {
  constexpr TileRect headings = TileRect{}.grown(1);
  if (const auto* step = std::get_if<Step>(&command)) return headings.contains(step->heading);
  if (const auto* dodge = std::get_if<Dodge>(&command)) return headings.contains(dodge->heading);
  if (const auto* pick = std::get_if<Pick>(&command)) return is_sound(pick->formation);
  return true;
}

}  // namespace

Buffer encode_command(const Command& command) {
  Buffer message;
  {
    BitWriter out(message);
    out.below(command.index(), std::variant_size_v<Command>);
    std::visit([&](const auto& content) { code(out, content); }, command);
  }
  return message;
}

std::optional<Command> decode_command(Bytes message) {
  constexpr std::array<Command, std::variant_size_v<Command>> blanks{Select{}, Step{},  Cast{},
                                                                     Pick{},   Dodge{}, SquadOrder{}};
  BitReader in(message);
  std::size_t kind = 0;
  in.below(kind, blanks.size());
  Command command = blanks[kind];
  std::visit([&](auto& content) { code(in, content); }, command);
  if (!in.finished() || !is_valid(command)) return std::nullopt;
  return command;
}

void select(Pilot& pilot, UnitId chosen, const Scene& scene) {
  if (side_of(chosen) == pilot.side) {
    if (scene.is_free_for(pilot, chosen)) pilot.selection.steered = chosen;
  } else if (scene[chosen].in_sight()) {
    pilot.selection.target = chosen;
  }
}

}  // namespace parlor::calabash
