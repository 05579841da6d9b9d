#include "calabash/client/frame.hpp"

#include <utility>

#include "core/mapped.hpp"

namespace parlor::calabash {

namespace {

using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

static_assert(index(fb::SeatState::MAX) + 1 == seat_state_count);
static_assert(index(fb::Presence::MAX) + 1 == presence_count);
static_assert(index(fb::Shape::MAX) + 1 == shape_count);
static_assert(index(fb::EventKind::MAX) + 1 == event_kind_count);
static_assert(index(fb::Status::ANY) + 1 == 1U << status_names.size());

template <class Id>
std::int8_t number_of(std::optional<Id> id) {
  return id ? static_cast<std::int8_t>(*id) : std::int8_t{-1};
}

fb::Point pack(Vec2 point) { return {point.x, point.y}; }

fb::Zone pack(const Zone& zone) {
  return {static_cast<fb::Shape>(zone.shape), pack(zone.from), pack(zone.to), zone.size};
}

Offset<fb::Event> pack(const Event& event, FlatBufferBuilder& builder) {
  const fb::Zone zone = pack(event.zone);
  return fb::CreateEvent(builder, static_cast<fb::EventKind>(event.kind), std::to_underlying(event.unit),
                         std::to_underlying(event.by), number_of(event.slot),
                         static_cast<std::uint16_t>(event.amount), &zone);
}

fb::Figure figure_of(const FrameState& state, UnitId id) {
  const Unit& unit = state.scene[id];
  const bool predicted = state.predicted && state.predicted->unit == id;
  const Stride& stride = predicted ? state.predicted->stride : unit.stride;
  const float moment = predicted ? state.predicted->moment : state.moment;
  std::uint16_t statuses = 0;
  for (std::size_t i = 0; i < status_names.size(); ++i) {
    if (unit.has(static_cast<Status>(i))) statuses |= 1U << i;
  }
  return {static_cast<fb::Presence>(unit.presence),
          pack(stride.at(moment)),
          progress(stride.begins, stride.ends, moment),
          distance(stride.from, centre_of(stride.to)),
          static_cast<std::uint16_t>(unit.health),
          static_cast<std::uint8_t>(unit.level),
          statuses};
}

Offset<fb::Camp> pack(const Camp& camp, FlatBufferBuilder& builder) {
  const auto name = builder.CreateString(camp.name);
  const auto computer = builder.CreateString(camp.computer ? difficulty_names[index(*camp.computer)] : "");
  return fb::CreateCamp(builder, name, computer, static_cast<fb::SeatState>(camp.state),
                        number_of(camp.selection.steered), number_of(camp.selection.target),
                        camp.selection.times_overruled);
}

fb::SkillState state_of(const Scene& scene, const MatchInfo& match_info, UnitId id, Slot slot) {
  const fb::Skill& skill = *match_info[id].skills()->Get(std::to_underlying(slot));
  if (slot == Slot::second && scene[id].level < match_info->second_skill_level())
    return {fb::Readiness::Locked, 0, 1};
  if (const Ticks left = scene[id].readiness.skill_at[index(slot)] - scene.tick; left > 0) {
    return {fb::Readiness::Cooling, in_seconds(left), in_seconds(left) / in_seconds(skill.cooldown_ticks())};
  }
  const Vec2 from = centre_of(scene[id].cell());
  const auto foe = scene.nearest(foes_of(id), from);
  const bool reaches = !skill.needs_target() || (foe && within(scene.position(*foe), from, skill.range()));
  return {reaches ? fb::Readiness::Ready : fb::Readiness::OutOfReach, 0, 0};
}

float share_of_level(const Unit& unit, const flatbuffers::Vector<std::uint16_t>& levels) {
  int floor = 0;
  for (const int next : levels) {
    if (unit.readiness.experience < next)
      return progress(floor, next, static_cast<float>(unit.readiness.experience));
    floor = next;
  }
  return 1;
}

Offset<fb::UnitPanel> pack_unit_panel(const Snapshot& scene, const MatchInfo& match_info,
                                      FlatBufferBuilder& builder) {
  const auto id = scene.side ? scene[*scene.side].selection.steered : std::nullopt;
  if (!id) return {};
  std::vector<fb::SkillState> skills;
  for (const Slot slot : std::span(both_slots).first(match_info[*id].skills()->size())) {
    skills.push_back(state_of(scene, match_info, *id, slot));
  }
  return fb::CreateUnitPanelDirect(builder, scene[*id].reach(match_info[*id].range()),
                                   share_of_level(scene[*id], *match_info->levels()), &skills);
}

}  // namespace

void write_frame(const FrameState& state, const MatchInfo& match_info, FlatBufferBuilder& builder) {
  const Snapshot& scene = state.scene;
  const float moment = state.moment;
  builder.Clear();

  const auto camps = mapped(scene.camps, [&](const Camp& camp) { return pack(camp, builder); });
  const auto figures = mapped(all_units, [&](UnitId id) { return figure_of(state, id); });
  const auto events = mapped(state.events, [&](const Event& event) { return pack(event, builder); });
  const auto missiles = mapped(scene.shots, [&](const Shot& shot) {
    return fb::Missile(std::to_underlying(shot.owner), pack(shot.at(moment, match_info->shot_speed())),
                       shot.heading.radians(), progress(shot.fired, shot.spent, moment));
  });
  std::vector<Offset<fb::Warning>> warnings;
  for (const Blow& blow : scene.blows) {
    if (blow.zone.shape == Shape::none || blow.begins > scene.tick) continue;
    const fb::Zone zone = pack(blow.zone);
    warnings.push_back(fb::CreateWarning(builder, std::to_underlying(blow.caster), blow.hostile, &zone,
                                         progress(blow.begins, blow.lands, moment)));
  }

  const Ticks fought = scene.tick - match_info->countdown_ticks();
  const auto unit_panel = pack_unit_panel(scene, match_info, builder);
  builder.Finish(fb::CreateFrameDirect(
      builder, scene.tick, in_seconds(fought), fought > match_info->fatigue_ticks(), number_of(scene.side),
      number_of(scene.winner), &camps, &figures, &missiles, &warnings, &events, unit_panel));
}

}  // namespace parlor::calabash
