#include "dungeon/sim/client_state.hpp"

#include "core/mapped.hpp"
#include "dungeon/sim/damage.hpp"
#include "dungeon/sim/floor_info.hpp"
#include "dungeon/sim/pack.hpp"
#include "dungeon/sim/snapshot.hpp"
#include "dungeon/sim/turn.hpp"

namespace parlor::dungeon {

namespace {

/// A client that is further behind than this misses the oldest.
constexpr std::size_t most_events = 1024;
/// Props farther off are beyond any window.
constexpr int prop_range = 32;
/// A keyframe has the cells that can come on screen before the next.
constexpr int keyframe_range = 64;
/// These keep a message well within what the host will queue for a socket.
constexpr std::size_t piece_bytes = std::size_t{64} * 1024;
constexpr std::size_t cells_at_once = 4096;

fb::Spot spot(TilePos cell) { return {narrow(cell.x), narrow(cell.y)}; }

void add_cell(const World& world, TilePos cell, std::vector<fb::Cell>& cells) {
  const std::size_t before = cells.size();
  const auto add = [&](PictureId picture, std::size_t layer) {
    cells.emplace_back(narrow(cell.x), narrow(cell.y), id_of(picture), !world.open.has(cell),
                       static_cast<std::uint8_t>(layer));
  };
  const auto& layers = world.scenery->layers;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const Grid<PictureId>& tiles = layers[layer].tiles;
    if (tiles.contains(cell) && tiles[cell] != PictureId::none) add(tiles[cell], layer);
  }
  if (cells.size() == before) add(PictureId::none, 0);
}

Offsets<fb::Aim> write_aims(Builder& builder, const World& world) {
  Offsets<fb::Aim> aims;
  for (std::size_t place = slot::spells; place < slot::count; ++place) {
    if (world.hero.slots[place] == ItemId::none) continue;
    const auto cells = mapped(spell_targets(world, world.content()[world.hero.slots[place]]), spot);
    aims.push_back(fb::CreateAimDirect(builder, static_cast<std::uint8_t>(place), &cells));
  }
  return aims;
}

/// Zero for anything but a weapon.
int hits_with(const World& world, ItemId id, const Mob& victim) {
  const bool is_weapon = id != ItemId::none && world.content()[id].kind == ItemKind::weapon;
  return is_weapon ? hits_to_kill(weapon_pattern(world, id), victim.health) : 0;
}

std::vector<int> lying_hits(const World& world, const Snapshot& snapshot, const Mob& victim) {
  std::vector<int> hits;
  for (const Prop& prop : snapshot.props) {
    if (prop.kind != PropKind::item || !world.is_visible(prop.cell)) continue;
    hits.resize(world.content().items.size());
    hits[index(prop.item)] = hits_with(world, prop.item, victim);
  }
  return hits;
}

fb::Prospect prospect_of(const World& world) {
  const Prop* prop = prospect(world);
  if (prop == nullptr) return fb::Prospect::Nothing;
  if (prop->kind == PropKind::stairs)
    return world.foes_left() == 0 ? fb::Prospect::Descend : fb::Prospect::Nothing;
  return prop->kind == PropKind::chest ? fb::Prospect::Open : fb::Prospect::Take;
}

auto write_hero(Builder& builder, const World& world, const Snapshot& snapshot) {
  const Hero& hero = world.hero;
  const HeroRules& rules = world.content().hero;
  const Mob* enemy = snapshot.enemy();
  const Mob victim = enemy != nullptr ? *enemy : world.make_mob({world.content().usual[index(Rank::normal)]});
  std::vector<std::int16_t> slots;
  std::vector<int> hits;
  std::vector<std::uint8_t> dry;
  for (std::size_t place = 0; place < slot::count; ++place) {
    const ItemId id = hero.slots[place];
    slots.push_back(std::to_underlying(id));
    hits.push_back(hits_with(world, id, victim));
    if (id != ItemId::none && world.content()[id].traits[Trait::cost] > hero.mana)
      dry.push_back(static_cast<std::uint8_t>(place));
  }
  const int next_level = hero.level <= std::ssize(rules.experience) ? rules.experience[hero.level - 1] : 0;
  const auto slot_list = builder.CreateVector(slots);
  const auto hit_list = builder.CreateVector(hits);
  const auto lying = builder.CreateVector(lying_hits(world, snapshot, victim));
  const auto aims = builder.CreateVector(write_aims(builder, world));
  const auto dry_list = builder.CreateVector(dry);
  const auto reach = builder.CreateVectorOfStructs(on_the_wire(snapshot.weapon_reach(hero.facing)));
  return fb::CreateHero(builder, narrow(hero.cell.x), narrow(hero.cell.y),
                        static_cast<fb::Facing>(hero.facing), hero.health, world.full_health(), hero.mana,
                        rules.full_mana, hero.level, hero.experience, next_level, world.sight(), slot_list,
                        hit_list, std::to_underlying(victim.species), dry_list, reach, prospect_of(world),
                        aims, lying);
}

Offsets<fb::Mob> write_mobs(Builder& builder, const World& world, const Snapshot& snapshot) {
  const Pattern weapon = weapon_pattern(world, world.hero.slots[slot::weapon]);
  Offsets<fb::Mob> mobs;
  for (const Mob* seen : snapshot.mobs) {
    Mob mob = *seen;
    if (mob.mood != Mood::attacking) mob.mark = world.hero.cell;
    const auto blows = attack_reach(world, mob, world.species(mob).attacks[mob.attack], mob.facing);
    const auto reach = builder.CreateVectorOfStructs(on_the_wire(snapshot.only_visible(blows)));
    mobs.push_back(fb::CreateMob(builder, mob.id, std::to_underlying(mob.species), id_of(mob.picture),
                                 narrow(mob.cell.x), narrow(mob.cell.y), static_cast<fb::Facing>(mob.facing),
                                 mob.health, mob.full_health, mob.hostile, static_cast<fb::Mood>(mob.mood),
                                 mob.frozen > 0, mob.poisoned > 0, hits_to_kill(weapon, mob.health), reach));
  }
  return mobs;
}

std::vector<fb::Prop> props_of(const World& world, const Snapshot& snapshot) {
  std::vector<fb::Prop> props;
  for (const Prop& prop : snapshot.props) {
    const bool stairs = prop.kind == PropKind::stairs;
    if (!stairs && !around(world.hero.cell, prop_range).contains(prop.cell)) continue;
    props.emplace_back(
        narrow(prop.cell.x), narrow(prop.cell.y), id_of(prop.picture),
        id_of(default_picture(prop, world.content().themes[world.theme], world.content())),
        std::to_underlying(prop.item),
        stairs && world.foes_left() == 0 ? fb::PropKind::OpenStairs : static_cast<fb::PropKind>(prop.kind));
  }
  return props;
}

flatbuffers::Offset<fb::Ending> write_ending(Builder& builder, const World& world, int place) {
  const Progress& run = world.progress;
  if (run.fate == Fate::playing) return {};
  const std::string seed = std::to_string(run.plan.seed);
  return fb::CreateEndingDirect(builder, run.fate == Fate::won, std::to_underlying(run.killer), run.kills,
                                run.chests, world.score(), place, run.map == 0 ? seed.c_str() : nullptr,
                                run.plan.size.c_str(), run.plan.difficulty.c_str(), run.plan.theme.c_str());
}

void finish(Builder& builder, flatbuffers::Offset<fb::View> view, Buffer& out) {
  builder.Finish(view);
  out.insert(out.end(), builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize());
}

}  // namespace

void ClientState::start_again() {
  floor_ = 0;
  events_.clear();
}

void ClientState::note(const World& world) {
  due_ = true;
  if (events_.size() > most_events) events_.clear();
  for (const Event& event : world.events) {
    if (const auto seen = build_snapshot(world, event))
      events_.emplace_back(spot(seen->from), spot(seen->at), seen->amount, narrow(seen->subject), seen->kind);
  }
}

void ClientState::write(const World& world, int place, Buffer& out) {
  Builder builder;
  const bool recording = viewer_ == Viewer::recorder;
  flatbuffers::Offset<fb::FloorInfo> floor_info;
  if (std::exchange(floor_, world.progress.floor) != world.progress.floor) {
    const bool with_images = recording && std::exchange(images_sent_, world.scenery->images.size()) == 0;
    floor_info = write_floor_info(builder, world, with_images ? Images::included : Images::follow);
    cells_sent_ = 0;
  }
  std::vector<fb::Cell> cells;
  for (; cells_sent_ < world.discovered.size() && (recording || cells.size() < cells_at_once);
       ++cells_sent_) {
    const TilePos cell = world.discovered[cells_sent_];
    if (!recording || around(world.hero.cell, keyframe_range).contains(cell)) add_cell(world, cell, cells);
  }
  const auto visible = mapped(world.visible, spot);

  const Snapshot snapshot = build_snapshot(world);
  const auto threats = on_the_wire(snapshot.threats);
  const auto hero = write_hero(builder, world, snapshot);
  const auto mobs = write_mobs(builder, world, snapshot);
  const auto props = props_of(world, snapshot);
  const auto ending = write_ending(builder, world, place);
  finish(builder,
         fb::CreateViewDirect(builder, floor_info, &cells, &visible, hero, &mobs, &props, &threats, &events_,
                              world.progress.turn, world.foes_left(), world.has_bosses,
                              viewer_ != Viewer::player, ending),
         out);
  events_.clear();
  due_ = cells_sent_ < world.discovered.size();
}

bool ClientState::write_art(const World& world, Buffer& out) {
  const auto& images = world.scenery->images;
  if (floor_ == 0 || images_sent_ >= images.size()) return false;
  const Bytes rest = Bytes(images[images_sent_].bytes).subspan(bytes_sent_);
  const bool last = rest.size() <= piece_bytes;
  Builder builder;
  const auto piece =
      write_piece(builder, *world.scenery, images_sent_, last ? rest : rest.first(piece_bytes));
  fb::ViewBuilder view(builder);
  view.add_piece(piece);
  finish(builder, view.Finish(), out);
  bytes_sent_ = last ? 0 : bytes_sent_ + piece_bytes;
  if (last) ++images_sent_;
  return true;
}

void write_failure(std::string_view why, Buffer& out) {
  Builder builder;
  const auto text = builder.CreateString(why.data(), why.size());
  fb::ViewBuilder view(builder);
  view.add_failure(text);
  finish(builder, view.Finish(), out);
}

}  // namespace parlor::dungeon
