#include "dungeon/sim/floor_info.hpp"

#include "core/mapped.hpp"

namespace parlor::dungeon {

namespace {

NamedAmounts named_traits(const Traits& traits) {
  NamedAmounts all;
  for (std::size_t trait = 0; trait < trait_names.size(); ++trait) {
    if (traits.amounts[trait] != 0) all.emplace_back(trait_names[trait], traits.amounts[trait]);
  }
  if (traits.lays != Ground::plain)
    all.emplace_back("lays_" + std::string(ground_names[index(traits.lays)]), 1);
  if (traits.trail != Ground::plain)
    all.emplace_back("trail_" + std::string(ground_names[index(traits.trail)]), 1);
  return all;
}

int without_alpha(std::uint32_t colour) { return static_cast<int>(colour & 0xFF'FFFFU); }

auto write_item(Builder& builder, const Item& item) {
  const auto traits = write_amounts(builder, named_traits(item.traits));
  const auto name = builder.CreateSharedString(item.name);
  const auto pattern = builder.CreateVectorOfStructs(on_the_wire(item.pattern));
  const auto effect = builder.CreateSharedString(item.effect);
  return fb::CreateItem(builder, name, static_cast<fb::ItemKind>(item.kind), item.tier, id_of(item.picture),
                        pattern, traits, effect, item.traits.has(Trait::range), item.is_disguise,
                        item.is_curse);
}

NamedAmounts named_habits(const Species& species) {
  NamedAmounts all;
  const auto add = [&](std::string_view name, int amount) {
    if (amount > 0 && std::ranges::count(all, name, &NamedAmounts::value_type::first) == 0)
      all.emplace_back(name, amount);
  };
  for (std::size_t habit = 0; habit < habit_names.size(); ++habit)
    add(habit_names[habit], species.habits[habit]);
  for (const auto& [name, amount] : named_traits(species.traits)) add(name, amount);
  add("bursts", species.bursts != ItemId::none ? 1 : 0);
  add("leaves", species.leaves != SpeciesId::none ? 1 : 0);
  add("phases", species.phases.empty() ? 0 : static_cast<int>(species.phases.size()) + 1);
  for (const Attack& attack : species.attacks) {
    for (const auto& [name, amount] : named_traits(attack.traits)) add(name, amount);
    add("aim_" + std::string(aim_names[index(attack.aim)]), attack.aim != Aim::hero ? 1 : 0);
    add("summons", attack.summons != SpeciesId::none ? 1 : 0);
  }
  return all;
}

auto write_species(Builder& builder, const Content& content, const Species& one) {
  const auto habits = write_amounts(builder, content.is_modern() ? named_habits(one) : NamedAmounts());
  return fb::CreateSpecies(builder, builder.CreateString(one.name), static_cast<fb::Rank>(one.rank),
                           id_of(one.picture), one.crosses_walls, one.splits, habits);
}

auto write_class(Builder& builder, const HeroClass& one) {
  const auto traits = write_amounts(builder, named_traits(one.traits));
  const auto name = builder.CreateString(one.key);
  return fb::CreateHeroClass(builder, name, builder.CreateString(one.sprite), std::to_underlying(one.ability),
                             one.health, traits);
}

std::vector<fb::Picture> pictures_of(const Scenery& scenery) {
  std::vector<fb::Picture> pictures;
  for (int place = 0; place < std::ssize(sheet().names); ++place) {
    constexpr int tile = Sheet::tile;
    pictures.emplace_back(id_of(sprite_at(place)), 0, place % Sheet::columns * tile,
                          place / Sheet::columns * tile, tile, tile, 1, 1);
  }
  for (std::uint32_t id = MapPicture::first_id; const auto& [image, pixels, size, shift] : scenery.pictures)
    pictures.emplace_back(id++, image + 1, pixels.min.x, pixels.min.y, pixels.width(), pixels.height(),
                          size.x, size.y);
  return pictures;
}

std::vector<fb::Shift> shifts_of(const Scenery& scenery) {
  std::vector<fb::Shift> shifts;
  for (std::uint32_t id = MapPicture::first_id; const MapPicture& picture : scenery.pictures) {
    if (picture.shift != Vec2{}) shifts.emplace_back(id, picture.shift.x, picture.shift.y);
    ++id;
  }
  return shifts;
}

auto write_layer(Builder& builder, const SceneryLayer& layer) {
  const auto ornaments = mapped(layer.ornaments, [](const Ornament& one) {
    return fb::Ornament(id_of(one.picture), one.centre.x, one.centre.y, one.turns);
  });
  const auto opacities = mapped(layer.ornaments, [](const Ornament& one) { return one.opacity; });
  const bool any_faded = std::ranges::any_of(opacities, [](float opacity) { return opacity < 1; });
  return fb::CreateLayerDirect(builder, layer.offset.x, layer.offset.y, layer.opacity,
                               without_alpha(layer.tint), layer.image.value_or(-1) + 1, layer.repeats_across,
                               layer.repeats_down, &ornaments, any_faded ? &opacities : nullptr,
                               layer.blend.empty() ? nullptr : layer.blend.c_str());
}

auto write_animation(Builder& builder, const Animation& animation) {
  const auto frames =
      mapped(animation.frames, [](auto one) { return fb::Frame(id_of(one.picture), one.milliseconds); });
  return fb::CreateAnimationDirect(builder, id_of(animation.picture), &frames);
}

Offsets<fb::ImagePiece> write_images(Builder& builder, const Scenery& scenery) {
  Offsets<fb::ImagePiece> images;
  std::size_t total = 0;
  for (const MapImage& image : scenery.images) {
    total += image.bytes.size();
    if (total > Scenery::most_recorded_bytes) break;
    images.push_back(write_piece(builder, scenery, images.size(), image.bytes));
  }
  return images;
}

}  // namespace

std::vector<fb::Blow> on_the_wire(const std::vector<Blow>& blows) {
  return mapped(blows,
                [](Blow blow) { return fb::Blow(narrow(blow.cell.x), narrow(blow.cell.y), blow.damage); });
}

flatbuffers::Offset<flatbuffers::Vector<flatbuffers::Offset<fb::Trait>>> write_amounts(
    Builder& builder, const NamedAmounts& amounts) {
  Offsets<fb::Trait> traits;
  for (const auto& [name, amount] : amounts) {
    if (amount != 0) traits.push_back(fb::CreateTrait(builder, builder.CreateSharedString(name), amount));
  }
  return builder.CreateVector(traits);
}

flatbuffers::Offset<fb::FloorInfo> write_floor_info(Builder& builder, const World& world, Images images) {
  const Scenery& scenery = *world.scenery;
  std::string sprites;
  for (const std::string& name : sheet().names) sprites.append(name).push_back(' ');
  const auto items =
      mapped(world.content().items, [&](const Item& item) { return write_item(builder, item); });
  const Content& content = world.content();
  const auto species =
      mapped(content.species, [&](const Species& one) { return write_species(builder, content, one); });
  const auto classes =
      mapped(content.extras.classes, [&](const HeroClass& one) { return write_class(builder, one); });
  std::vector<fb::ItemKind> slots(slots_in(content));
  for (std::size_t place = 0; place < slots.size(); ++place)
    slots[place] = static_cast<fb::ItemKind>(slot::kind(place));
  const auto pictures = pictures_of(scenery);
  const auto shifts = shifts_of(scenery);
  const auto layers = mapped(scenery.layers, [&](const auto& one) { return write_layer(builder, one); });
  const auto animations =
      mapped(scenery.animations, [&](const auto& one) { return write_animation(builder, one); });
  const auto included =
      images == Images::included ? write_images(builder, scenery) : Offsets<fb::ImagePiece>();

  const Theme& theme = world.content().themes[world.theme];
  const TileRect& bounds = world.open.bounds();
  return fb::CreateFloorInfoDirect(
      builder, bounds.width(), bounds.height(), world.progress.floor, world.progress.plan.floors,
      world.progress.map == 0 ? theme.key.c_str() : "", theme.light.c_str(), world.content().sheet_png,
      &pictures, sprites.c_str(), id_of(theme.floors.front()), id_of(theme.walls.front()), &items, &species,
      &slots, &layers, &animations, &shifts, scenery.cell_pixels.x, scenery.cell_pixels.y,
      static_cast<int>(scenery.images.size()), &included, &classes);
}

flatbuffers::Offset<fb::ImagePiece> write_piece(Builder& builder, const Scenery& scenery, std::size_t number,
                                                Bytes piece) {
  const auto& [whole, key] = scenery.images[number];
  const bool last = piece.data() + piece.size() == whole.data() + whole.size();
  const auto bytes = builder.CreateVector(piece.data(), piece.size());
  return fb::CreateImagePiece(builder, static_cast<int>(number) + 1, bytes, last,
                              key ? without_alpha(*key) : -1);
}

}  // namespace parlor::dungeon
