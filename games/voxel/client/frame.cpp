#include "voxel/client/frame.hpp"

#include <utility>

#include "voxel_generated.h"

namespace parlor::voxel {

namespace {

static_assert(std::to_underlying(fb::Sound::MAX) == std::to_underlying(Sound::water));
static_assert(std::to_underlying(fb::Refusal::MAX) == std::to_underlying(Refusal::changed_since));

fb::Place place_of(Point point) { return {point.x, point.y, point.z}; }

fb::Span span_of(const BlockBox& box) {
  return {place_of(Point::of(box.min)), place_of(Point::of(box.min + box.size()))};
}

/// From 0 in the open to 1 deep under the natural ground, with rock right overhead.
float underground_share(Session& session) {
  constexpr int shallow = 6;
  constexpr int deep = 20;
  if (session.match_info().landscape.land != Land::natural || !session.has_arrived()) return 0;
  const BlockPos eye = session.viewpoint().eye.block();
  const int surface = session.chunk_cache().generator().surface_at(eye.x & ~3, eye.z & ~3).height;
  for (int y = eye.y; y <= surface; ++y) {
    if (session.blocks()[session.chunk_cache().at({eye.x, y, eye.z})].form == Form::opaque)
      return std::clamp(static_cast<float>(surface - eye.y - shallow) / (deep - shallow), 0.0F, 1.0F);
  }
  return 0;
}

auto pack_hud(Session& session, flatbuffers::FlatBufferBuilder& builder) {
  const Status& status = session.status();
  std::vector<std::uint16_t> hotbar;
  for (const BlockId block : session.player_data().hotbar)
    hotbar.push_back(std::to_underlying(session.blocks()[block].item));
  std::vector<flatbuffers::Offset<fb::Person>> people;
  people.reserve(status.people.size());
  for (const Person& one : status.people)
    people.push_back(fb::CreatePersonDirect(builder, one.seat, std::to_underlying(one.id), one.name.c_str(),
                                            one.builds, one.seat == session.match_info().seat,
                                            one.seat == session.followed()));
  const auto box = session.selection();
  const fb::Place size = place_of(Point::of(box ? box->size() : BlockPos{}));
  const bool unanswered = session.chunk_cache().edits_unanswered() > 0 && status.saving == Saving::done;
  const Person self = session.self();
  return fb::CreateHudDirect(
      builder, &hotbar, static_cast<std::uint8_t>(session.slot()), session.walker().stance.flying,
      self.builds, std::to_underlying(self.id), static_cast<fb::Role>(self.role), status.guests_build,
      status.clock.running, static_cast<fb::Saving>(unanswered ? Saving::under_way : status.saving),
      status.can_undo, status.can_redo, session.copies() > 0, session.paste_preview() != nullptr,
      static_cast<std::uint8_t>(session.corners_marked()), &size, box && session.rules().allows(*box),
      session.has_a_view(), &people);
}

auto pack_stats(Session& session, flatbuffers::FlatBufferBuilder& builder) {
  const fb::Place feet =
      place_of(session.match_info().watching ? session.viewpoint().eye : session.walker().stance.feet);
  const auto& target = session.target();
  return fb::CreateStatsDirect(
      builder, &feet, session.meshes().drawn(), session.meshes().waiting(),
      static_cast<int>(session.chunk_cache().edited_chunks()),
      static_cast<std::uint32_t>(session.chunk_cache().memory_bytes()),
      target ? session.blocks()[session.chunk_cache().at(target->block)].name.c_str() : "",
      session.horizon().radius(), session.horizon().waiting());
}

}  // namespace

void write_scenery(const Session& session, flatbuffers::FlatBufferBuilder& builder) {
  const Blocks& blocks = session.blocks();
  const Rules& rules = session.rules();
  builder.Clear();
  std::vector<flatbuffers::Offset<fb::Item>> items;
  for (std::size_t id = 1; id < blocks.all.size(); ++id) {
    if (index(blocks.all[id].item) == id)
      items.push_back(
          fb::CreateItemDirect(builder, static_cast<std::uint16_t>(id), blocks.all[id].title.c_str()));
  }
  std::vector<flatbuffers::Offset<fb::Texture>> textures;
  textures.reserve(blocks.textures.size());
  for (const std::string& name : blocks.textures)
    textures.push_back(fb::CreateTextureDirect(builder, name.c_str()));
  builder.Finish(fb::CreateScenery(builder, {}, builder.CreateVector(items), builder.CreateVector(textures),
                                   session.match_info().landscape.seed, chunk_side, world_bottom, world_top,
                                   MeshQueue::unlit_distance, rules.view_distance, rules.box_side,
                                   rules.box_volume, rules.height, session.match_info().watching));
}

void write_frame(Session& session, flatbuffers::FlatBufferBuilder& builder) {
  const FrameEvents frame_events = session.take_frame_events();
  const Walker& walker = session.walker();
  builder.Clear();
  std::vector<fb::ColumnPlace> dropped;
  dropped.reserve(frame_events.dropped.size());
  for (const ColumnPos column : frame_events.dropped) dropped.emplace_back(column.x, column.z);
  std::vector<fb::Effect> effects;
  for (const auto& [kind, at, id] : frame_events.effects) {
    const Block& block = session.blocks()[id];
    effects.emplace_back(place_of(Point::of(at) + Point{0.5, 0.5, 0.5}), static_cast<fb::EffectKind>(kind),
                         static_cast<fb::Sound>(block.sound), std::to_underlying(block.boxes[0].textures[0]));
  }
  std::vector<flatbuffers::Offset<fb::Avatar>> avatars;
  for (const auto& [seat, other] : session.others()) {
    const fb::Place feet = place_of(other.stance.feet);
    avatars.push_back(fb::CreateAvatarDirect(builder, seat, other.name.c_str(), &feet,
                                             other.stance.yaw.radians(), other.stance.pitch.radians()));
  }
  std::optional<fb::Span> target;
  std::optional<fb::Span> selection;
  if (const auto& aimed = session.target())
    target = {place_of(aimed->outline.min), place_of(aimed->outline.max)};
  if (const auto box = session.selection()) selection = span_of(*box);
  std::optional<fb::PastePreview> paste;
  if (const PastePreview* preview = session.paste_preview())
    paste.emplace(span_of(preview->box()), session.copies(), static_cast<std::uint8_t>(preview->turns()),
                  preview->mirrored());
  const fb::Place sign = place_of(Point::of(frame_events.sign.value_or(BlockPos{})));

  const Viewpoint viewpoint = session.viewpoint();
  const fb::Place eye = place_of(viewpoint.eye);
  const double usual = walker.stance.flying ? session.rules().flying_speed : session.rules().walking_speed;
  const bool under_water =
      session.has_arrived() &&
      session.blocks()[session.chunk_cache().at((viewpoint.eye + Point{0, 0.1, 0}).block())].form ==
          Form::water;
  builder.Finish(fb::CreateFrameDirect(
      builder, &eye, viewpoint.yaw.radians(), viewpoint.pitch.radians(),
      static_cast<float>(std::hypot(walker.velocity().x, walker.velocity().z) / usual), under_water,
      underground_share(session), session.meshes().drawn_radius() * chunk_side,
      static_cast<float>(session.second_of_day() / Clock::seconds_a_day), target ? &*target : nullptr,
      selection ? &*selection : nullptr, paste ? &*paste : nullptr, frame_events.sign ? &sign : nullptr,
      &dropped, &avatars, &effects, static_cast<fb::Refusal>(frame_events.refusal),
      pack_hud(session, builder), pack_stats(session, builder)));
}

}  // namespace parlor::voxel
