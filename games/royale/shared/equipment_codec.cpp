#include "royale/shared/equipment_codec.hpp"

#include <utility>

namespace parlor::royale {

namespace {

Weapon unpack_weapon(const fb::Weapon& from) {
  return {.id = from.id()->str(),
          .kind = static_cast<WeaponKind>(from.kind()),
          .range = from.range(),
          .body_damage = from.damage(),
          .magazine = from.magazine(),
          .pellets = from.pellets(),
          .spread = from.spread(),
          .fire_time = from.fire_ticks(),
          .reload_time = from.reload_ticks(),
          .view_scale = from.view_scale(),
          .ammo = ItemId{from.ammo()},
          .item = ItemId{from.item()},
          .blast = from.blast(),
          .burst = from.burst(),
          .burst_time = from.burst_ticks(),
          .wind_time = from.wind_ticks(),
          .spins = from.spins(),
          .reload_rounds = from.reload_rounds(),
          .velocity = from.velocity(),
          .slows_to = from.slows_to(),
          .akimbo = from.akimbo(),
          .shot = static_cast<ShotLook>(from.shot())};
}

Item unpack_item(const fb::Item& from) {
  Item item{.id = from.id()->str(),
            .kind = static_cast<ItemKind>(from.kind()),
            .limit = from.limit(),
            .weapon = WeaponId{from.weapon()},
            .restores = from.restores(),
            .use_time = from.use_ticks(),
            .absorbs = from.absorbs(),
            .view_scale = from.view_scale(),
            .in_play = from.in_play(),
            .rarity = static_cast<Rarity>(from.rarity()),
            .tier = from.tier(),
            .carries = from.carries(),
            .lasts = from.lasts_ticks()};
  if (const fb::Perk* traits = from.perk()) {
    item.traits = {.speed = traits->speed(),
                   .reload_time = traits->reload_time(),
                   .use_time = traits->use_time(),
                   .spread = traits->spread(),
                   .swims = traits->swims()};
  }
  return item;
}

}  // namespace

flatbuffers::Offset<fb::Weapon> pack_weapon(flatbuffers::FlatBufferBuilder& builder, const Weapon& weapon) {
  return fb::CreateWeaponDirect(builder, weapon.id.c_str(), weapon.range, weapon.magazine, weapon.pellets,
                                weapon.spread, weapon.fire_time, weapon.reload_time, weapon.view_scale,
                                std::to_underlying(weapon.ammo), static_cast<fb::WeaponKind>(weapon.kind),
                                weapon.blast, std::to_underlying(weapon.item), weapon.body_damage,
                                weapon.burst, weapon.burst_time, weapon.wind_time, weapon.spins,
                                weapon.reload_rounds, weapon.velocity, weapon.slows_to, weapon.akimbo,
                                static_cast<fb::ShotLook>(weapon.shot));
}

flatbuffers::Offset<fb::Item> pack_item(flatbuffers::FlatBufferBuilder& builder, const Item& item) {
  const fb::Perk traits(item.traits.speed, item.traits.reload_time, item.traits.use_time, item.traits.spread,
                        item.traits.swims);
  return fb::CreateItemDirect(builder, item.id.c_str(), static_cast<fb::ItemKind>(item.kind), item.limit,
                              std::to_underlying(item.weapon), item.restores, item.use_time, item.view_scale,
                              item.in_play, item.absorbs, static_cast<fb::Rarity>(item.rarity), item.tier,
                              item.carries, item.lasts, item.kind == ItemKind::perk ? &traits : nullptr);
}

void unpack_equipment(const fb::MatchInfo& from, Rules& rules) {
  for (const fb::Weapon* weapon : *from.weapons()) rules.weapons.push_back(unpack_weapon(*weapon));
  if (!rules.weapons.empty()) rules.weapons.front().kind = WeaponKind::melee;
  for (const fb::Item* item : *from.items()) rules.items.push_back(unpack_item(*item));
  rules.list_gear();
}

}  // namespace parlor::royale
