#include "calabash/client/frame.hpp"

#include <utility>

#include "calabash/shared/formation.hpp"
#include "core/mapped.hpp"

namespace parlor::calabash {

namespace {

using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

static_assert(index(fb::SeatState::MAX) + 1 == seat_state_count);
static_assert(index(fb::Presence::MAX) + 1 == presence_count);
static_assert(index(fb::Shape::MAX) + 1 == shape_count);
static_assert(index(fb::EventKind::MAX) + 1 == event_kind_count);
static_assert(index(fb::Status::ANY) + 1 == 1U << status_count);
static_assert(index(fb::Tile::MAX) + 1 == tile_count);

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
  std::uint32_t statuses = 0;
  for (std::size_t i = 0; i < status_count; ++i) {
    if (unit.has(static_cast<Status>(i))) statuses |= 1U << i;
  }
  return {static_cast<fb::Presence>(unit.presence),
          pack(stride.at(moment)),
          progress(stride.begins, stride.ends, moment),
          distance(stride.from, centre_of(stride.to)),
          static_cast<std::uint16_t>(unit.health),
          static_cast<std::uint8_t>(unit.level),
          static_cast<std::uint8_t>(ceil_to_int(in_seconds(std::max(0, unit.returns_at - state.scene.tick)))),
          statuses};
}

/// The viewer's on their own side, and else that of the side's first pilot.
Selection selection_of(const Snapshot& scene, Side side) {
  if (const Pilot* own = scene.own(); own != nullptr && own->side == side) return own->selection;
  const auto first = std::ranges::find(scene.pilots, side, &Pilot::side);
  return first != scene.pilots.end() && !scene.side ? first->selection : Selection{};
}

float progress_of(const Scene& scene, Side side, const fb::Scenario* scenario) {
  if (scenario == nullptr || scenario->goal() == fb::Goal::Rout) return 0;
  if (scenario->goal() == fb::Goal::Shrine)
    return progress(0, scenario->hold_ticks(), static_cast<float>(scene[side].held));
  const float home = centre_of(on_field({1, 0}, side)).x;
  return std::clamp((scene.objective.at.x - field_middle.x) / (home - field_middle.x), 0.0F, 1.0F);
}

Offset<fb::Camp> pack_camp(const Snapshot& scene, Side side, const MatchInfo& match_info,
                           FlatBufferBuilder& builder) {
  const Camp& camp = scene[side];
  const Selection selection = selection_of(scene, side);
  const auto name = builder.CreateString(camp.name);
  const auto computer = builder.CreateString(camp.computer ? difficulty_names[index(*camp.computer)] : "");
  return fb::CreateCamp(builder, name, computer, static_cast<fb::SeatState>(camp.state),
                        number_of(selection.steered), number_of(selection.target), selection.times_overruled,
                        static_cast<std::uint8_t>(camp.rounds_won),
                        progress_of(scene, side, match_info->scenario()));
}

std::vector<Offset<fb::Person>> pack_people(const Snapshot& scene, FlatBufferBuilder& builder) {
  std::vector<Offset<fb::Person>> people;
  for (const Pilot& pilot : scene.pilots) {
    if (!pilot.is_person()) continue;
    people.push_back(fb::CreatePersonDirect(builder, pilot.name.c_str(), static_cast<std::int8_t>(pilot.side),
                                            number_of(pilot.selection.steered), pilot.is_ready,
                                            pilot.is_captain, pilot.id == scene.viewer));
  }
  return people;
}

fb::SkillState cooling(Ticks left, Ticks cooldown) {
  if (left <= 0) return {fb::Readiness::Ready, 0, 0};
  return {fb::Readiness::Cooling, in_seconds(left), progress(0, cooldown, static_cast<float>(left))};
}

fb::SkillState state_of(const Scene& scene, const MatchInfo& match_info, UnitId id, Slot slot) {
  const fb::Skill& skill = *match_info[id].skills()->Get(std::to_underlying(slot));
  if (slot == Slot::second && scene[id].level < match_info->second_skill_level())
    return {fb::Readiness::Locked, 0, 1};
  if (const Ticks left = scene[id].readiness.skill_at[index(slot)] - scene.tick; left > 0)
    return cooling(left, skill.cooldown_ticks());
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
  const auto id = scene.own() != nullptr ? scene.own()->selection.steered : std::nullopt;
  if (!id) return {};
  std::vector<fb::SkillState> skills;
  for (const Slot slot : std::span(both_slots).first(match_info[*id].skills()->size())) {
    skills.push_back(state_of(scene, match_info, *id, slot));
  }
  const fb::Scenario* scenario = match_info->scenario();
  const fb::SkillState dodge =
      scenario != nullptr && scenario->dodge_cells() > 0
          ? cooling(scene[*id].readiness.dodge_at - scene.tick, scenario->dodge_cooldown_ticks())
          : fb::SkillState(fb::Readiness::Locked, 0, 1);
  return fb::CreateUnitPanelDirect(builder, scene[*id].reach(match_info[*id].range()),
                                   share_of_level(scene[*id], *match_info->levels()), &skills, &dodge);
}

Offset<fb::Aim> pack_aim(const FrameState& state, const MatchInfo& match_info, FlatBufferBuilder& builder) {
  if (!state.aiming || !state.predicted) return {};
  /// An effect on one unit is shown as a ring.
  constexpr float ring = 0.7F;
  const UnitId id = state.predicted->unit;
  const fb::Skill& skill = *match_info[id].skills()->Get(std::to_underlying(state.aiming->slot));
  Zone zone = zone_of(static_cast<Area>(skill.area()), skill.size(), skill.range(),
                      centre_of(state.predicted->stride.to), state.aiming->point);
  if (zone.shape == Shape::none) zone = {Shape::circle, zone.from, zone.to, ring};
  const fb::Zone packed = pack(zone);
  const bool is_aimed = skill.area() != fb::Area::Self && skill.area() != fb::Area::Around;
  return fb::CreateAim(
      builder, &packed, is_aimed ? skill.range() : 0,
      state_of(state.scene, match_info, id, state.aiming->slot).readiness() == fb::Readiness::Ready);
}

std::vector<Offset<fb::Warning>> pack_warnings(const FrameState& state, FlatBufferBuilder& builder) {
  const auto& me = state.predicted;
  std::vector<Offset<fb::Warning>> warnings;
  for (const Blow& blow : state.scene.blows) {
    if (blow.zone.shape == Shape::none || blow.begins > state.scene.tick) continue;
    const fb::Zone zone = pack(blow.zone);
    const bool covers_me = me && blow.hostile && side_of(blow.caster) != side_of(me->unit) &&
                           blow.zone.contains(me->stride.at(me->moment));
    warnings.push_back(fb::CreateWarning(builder, std::to_underlying(blow.caster), blow.hostile, &zone,
                                         progress(blow.begins, blow.lands, state.moment), covers_me));
  }
  return warnings;
}

}  // namespace

void write_frame(const FrameState& state, const MatchInfo& match_info, FlatBufferBuilder& builder) {
  const Snapshot& scene = state.scene;
  const float moment = state.moment;
  builder.Clear();

  const auto camps =
      mapped(both_sides, [&](Side side) { return pack_camp(scene, side, match_info, builder); });
  const auto figures = mapped(all_units, [&](UnitId id) { return figure_of(state, id); });
  const auto events = mapped(state.events, [&](const Event& event) { return pack(event, builder); });
  const auto missiles = mapped(scene.shots, [&](const Shot& shot) {
    return fb::Missile(std::to_underlying(shot.owner), pack(shot.at(moment, match_info->shot_speed())),
                       shot.heading.radians(), progress(shot.fired, shot.spent, moment));
  });
  const auto warnings = pack_warnings(state, builder);
  const auto people = pack_people(scene, builder);
  const auto tiles = mapped(std::span(scene.terrain.tiles).first(scene.terrain == Terrain{} ? 0 : cell_count),
                            [](Tile tile) { return static_cast<fb::Tile>(tile); });
  const fb::Scenario* scenario = match_info->scenario();
  const fb::Objective objective(
      pack(scene.objective.at), number_of(scene.objective.holder),
      scene.objective.lock > 0 && scenario != nullptr
          ? progress(0, scenario->hold_ticks(), static_cast<float>(scene.objective.lock))
          : 0);
  const SquadOrder given = scene.side ? scene[*scene.side].order : SquadOrder{};
  const fb::Order order(static_cast<fb::OrderKind>(given.kind), pack(centre_of(given.cell)));

  const Ticks fought = (scene.round.winner ? scene.round.ended : scene.tick) - scene.round.began -
                       match_info->countdown_ticks();
  const auto unit_panel = pack_unit_panel(scene, match_info, builder);
  const auto aim = pack_aim(state, match_info, builder);
  builder.Finish(fb::CreateFrameDirect(
      builder, scene.tick, in_seconds(fought), fought > match_info->fatigue_ticks(), number_of(scene.side),
      number_of(scene.winner), &camps, &figures, &missiles, &warnings, &events, unit_panel, &people, &tiles,
      &objective, &order, number_of(scene.round.winner), static_cast<std::uint8_t>(scene.starts_in), aim));
}

}  // namespace parlor::calabash
