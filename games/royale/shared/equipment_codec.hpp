// The part of a match info that describes weapons and items.

#pragma once

#include "royale/shared/rules.hpp"
#include "royale_generated.h"

namespace parlor::royale {

flatbuffers::Offset<fb::Weapon> pack_weapon(flatbuffers::FlatBufferBuilder& builder, const Weapon& weapon);
flatbuffers::Offset<fb::Item> pack_item(flatbuffers::FlatBufferBuilder& builder, const Item& item);

void unpack_equipment(const fb::MatchInfo& from, Rules& rules);

}  // namespace parlor::royale
