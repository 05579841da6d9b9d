#include "dungeon/rules/screen.hpp"

#include "dungeon/rules/harm.hpp"
#include "dungeon/rules/pack.hpp"
#include "dungeon/rules/percept.hpp"

namespace parlor::dungeon {

namespace {

using Builder = flatbuffers::FlatBufferBuilder;
template <class Table>
using Offsets = std::vector<flatbuffers::Offset<Table>>;

/// A screen that is further behind than this misses the oldest.
constexpr std::size_t most_events = 1024;
/// Props farther off are beyond any window.
constexpr int prop_range = 32;
/// A keyframe has the cells that can come on screen before the next.
constexpr int keyframe_range = 64;
/// These keep a message well within what the host will queue for a socket.
constexpr std::size_t piece_bytes = std::size_t{64} * 1024;
constexpr std::size_t cells_at_once = 4096;

std::int16_t narrow(int number) { return static_cast<std::int16_t>(number); }
fb::Spot spot(TilePos cell) { return {narrow(cell.x), narrow(cell.y)}; }
std::uint32_t id_of(PictureId picture) { return std::to_underlying(picture); }

std::vector<fb::Blow> on_the_wire(const std::vector<Blow>& blows) {
  std::vector<fb::Blow> all;
  all.reserve(blows.size());
  for (const auto& [cell, damage] : blows) all.emplace_back(narrow(cell.x), narrow(cell.y), damage);
  return all;
}

auto write_blows(Builder& builder, const std::vector<Blow>& blows) {
  return builder.CreateVectorOfStructs(on_the_wire(blows));
}

auto write_visible_blows(Builder& builder, const World& world, std::vector<Blow> blows) {
  std::erase_if(blows, [&](const Blow& blow) { return !world.is_visible(blow.cell); });
  return write_blows(builder, blows);
}

auto write_item(Builder& builder, const Item& item) {
  Offsets<fb::Trait> traits;
  for (std::size_t trait = 0; trait < trait_names.size(); ++trait) {
    if (const int amount = item.traits.amounts[trait]; amount != 0)
      traits.push_back(
          fb::CreateTrait(builder, builder.CreateSharedString(std::string(trait_names[trait])), amount));
  }
  const auto name = builder.CreateSharedString(item.name);
  const auto pattern = write_blows(builder, item.pattern);
  const auto trait_list = builder.CreateVector(traits);
  const auto effect = builder.CreateSharedString(item.effect);
  return fb::CreateItem(builder, name, static_cast<fb::ItemKind>(item.kind), item.tier, id_of(item.picture),
                        pattern, trait_list, effect);
}

auto write_stage(Builder& builder, const World& world) {
  std::vector<fb::Picture> pictures;
  std::string sprites;
  for (int place = 0; const std::string& name : sheet().names) {
    constexpr int tile = Sheet::tile;
    pictures.emplace_back(id_of(sprite_at(place)), 0, place % Sheet::columns * tile,
                          place / Sheet::columns * tile, tile, tile, 1, 1);
    sprites.append(name).push_back(' ');
    ++place;
  }
  for (std::uint32_t id = MapPicture::first_id;
       const auto& [image, pixels, across, down] : world.scenery->pictures)
    pictures.emplace_back(id++, image + 1, pixels.min.x, pixels.min.y, pixels.width(), pixels.height(),
                          across, down);

  Offsets<fb::Item> items;
  for (const Item& item : world.content().items) items.push_back(write_item(builder, item));
  Offsets<fb::Species> species;
  for (const Species& one : world.content().species)
    species.push_back(fb::CreateSpeciesDirect(builder, one.name.c_str(), static_cast<fb::Rank>(one.rank),
                                              id_of(one.picture), one.crosses_walls, one.splits));
  std::vector<fb::ItemKind> slots(slot::count);
  for (std::size_t place = 0; place < slot::count; ++place)
    slots[place] = static_cast<fb::ItemKind>(slot::kind(place));

  const Theme& theme = world.content().themes[world.theme];
  const TileRect& bounds = world.open.bounds();
  return fb::CreateStageDirect(
      builder, bounds.width(), bounds.height(), world.progress.floor, world.progress.plan.floors,
      world.progress.map == 0 ? theme.key.c_str() : "", theme.light.c_str(), &sheet().png, &pictures,
      sprites.c_str(), id_of(theme.floors.front()), id_of(theme.walls.front()), &items, &species, &slots);
}

void add_cell(const World& world, TilePos cell, std::vector<fb::Cell>& cells) {
  const std::size_t before = cells.size();
  const auto add = [&](PictureId picture) {
    cells.emplace_back(narrow(cell.x), narrow(cell.y), id_of(picture), !world.open.has(cell));
  };
  for (const auto& layer : world.scenery->layers) {
    if (layer[cell] != PictureId::none) add(layer[cell]);
  }
  if (cells.size() == before) add(PictureId::none);
}

fb::Prospect prospect_of(const World& world) {
  const Prop* prop = prospect(world);
  if (prop == nullptr) return fb::Prospect::Nothing;
  if (prop->kind == PropKind::stairs)
    return world.foes_left() == 0 ? fb::Prospect::Descend : fb::Prospect::Nothing;
  return prop->kind == PropKind::chest ? fb::Prospect::Open : fb::Prospect::Take;
}

auto write_hero(Builder& builder, const World& world, const Percept& percept) {
  const Hero& hero = world.hero;
  const HeroRules& rules = world.content().hero;
  const Mob* enemy = percept.enemy();
  const Mob quarry = enemy != nullptr ? *enemy : world.hatch({world.content().usual[index(Rank::normal)]});
  std::vector<std::int16_t> slots;
  std::vector<int> hits(slot::count);
  std::vector<std::uint8_t> dry;
  for (std::size_t place = 0; place < slot::count; ++place) {
    const ItemId id = hero.slots[place];
    slots.push_back(std::to_underlying(id));
    if (id == ItemId::none) continue;
    const Item& item = world.content()[id];
    if (item.kind == ItemKind::weapon) hits[place] = hits_to_kill(weapon_pattern(world, id), quarry.health);
    if (item.traits[Trait::cost] > hero.mana) dry.push_back(static_cast<std::uint8_t>(place));
  }
  const int next_level = hero.level <= std::ssize(rules.experience) ? rules.experience[hero.level - 1] : 0;
  const auto slot_list = builder.CreateVector(slots);
  const auto hit_list = builder.CreateVector(hits);
  const auto dry_list = builder.CreateVector(dry);
  const auto reach = write_visible_blows(builder, world, weapon_reach(world, hero.facing));
  return fb::CreateHero(builder, narrow(hero.cell.x), narrow(hero.cell.y),
                        static_cast<fb::Facing>(hero.facing), hero.health, world.full_health(), hero.mana,
                        rules.full_mana, hero.level, hero.experience, next_level, world.sight(), slot_list,
                        hit_list, std::to_underlying(quarry.species), dry_list, reach, prospect_of(world));
}

Offsets<fb::Mob> write_mobs(Builder& builder, const World& world, const Percept& percept) {
  const Pattern weapon = weapon_pattern(world, world.hero.slots[slot::weapon]);
  Offsets<fb::Mob> mobs;
  for (const Mob* seen : percept.mobs) {
    Mob mob = *seen;
    if (mob.mood != Mood::attacking) mob.mark = world.hero.cell;
    const auto reach = write_visible_blows(
        builder, world, attack_reach(world, mob, world.species(mob).attacks[mob.attack], mob.facing));
    mobs.push_back(fb::CreateMob(builder, mob.id, std::to_underlying(mob.species), id_of(mob.picture),
                                 narrow(mob.cell.x), narrow(mob.cell.y), static_cast<fb::Facing>(mob.facing),
                                 mob.health, mob.full_health, mob.hostile, static_cast<fb::Mood>(mob.mood),
                                 mob.frozen > 0, mob.poisoned > 0, hits_to_kill(weapon, mob.health), reach));
  }
  return mobs;
}

std::vector<fb::Prop> props_of(const World& world, const Percept& percept) {
  std::vector<fb::Prop> props;
  for (const Prop* prop : percept.props) {
    const bool stairs = prop->kind == PropKind::stairs;
    if (!stairs && !around(world.hero.cell, prop_range).contains(prop->cell)) continue;
    // What a chest or a barrel holds is not told.
    props.emplace_back(
        narrow(prop->cell.x), narrow(prop->cell.y), id_of(prop->picture),
        id_of(own_picture(*prop, world.content().themes[world.theme], world.content())),
        std::to_underlying(prop->kind == PropKind::item ? prop->item : ItemId::none),
        stairs && world.foes_left() == 0 ? fb::PropKind::OpenStairs : static_cast<fb::PropKind>(prop->kind));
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

void Screen::note(const World& world) {
  due_ = true;
  if (events_.size() > most_events) events_.clear();
  for (const Event& event : world.events) {
    if (const auto seen = perceive(world, event))
      events_.emplace_back(spot(seen->from), spot(seen->at), seen->amount, narrow(seen->subject), seen->kind);
  }
}

void Screen::write(const World& world, int place, Buffer& out) {
  Builder builder;
  const bool recording = viewer_ == Viewer::recorder;
  flatbuffers::Offset<fb::Stage> stage;
  if (std::exchange(floor_, world.progress.floor) != world.progress.floor) {
    stage = write_stage(builder, world);
    cells_sent_ = 0;
  }
  std::vector<fb::Cell> cells;
  for (; cells_sent_ < world.discovered.size() && (recording || cells.size() < cells_at_once);
       ++cells_sent_) {
    const TilePos cell = world.discovered[cells_sent_];
    if (!recording || around(world.hero.cell, keyframe_range).contains(cell)) add_cell(world, cell, cells);
  }
  std::vector<fb::Spot> visible;
  std::ranges::transform(world.visible, std::back_inserter(visible), spot);

  const Percept percept = perceive(world);
  const auto threats = on_the_wire(percept.threats);
  const auto hero = write_hero(builder, world, percept);
  const auto mobs = write_mobs(builder, world, percept);
  const auto props = props_of(world, percept);
  const auto ending = write_ending(builder, world, place);
  finish(builder,
         fb::CreateViewDirect(builder, stage, &cells, &visible, hero, &mobs, &props, &threats, &events_,
                              world.progress.turn, world.foes_left(), world.has_bosses,
                              viewer_ != Viewer::player, ending),
         out);
  events_.clear();
  due_ = cells_sent_ < world.discovered.size();
}

bool Screen::write_art(const World& world, Buffer& out) {
  const auto& images = world.scenery->images;
  if (floor_ == 0 || images_sent_ >= images.size()) return false;
  const Bytes rest = Bytes(images[images_sent_]).subspan(bytes_sent_);
  const bool last = rest.size() <= piece_bytes;
  Builder builder;
  const auto bytes = builder.CreateVector(rest.data(), std::min(rest.size(), piece_bytes));
  const auto piece = fb::CreateImagePiece(builder, static_cast<int>(images_sent_) + 1, bytes, last);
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
