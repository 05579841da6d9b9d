#include <nlohmann/json.hpp>

#include "dungeon/io/content_file.hpp"
#include "dungeon/io/map_kind.hpp"
#include "engine/zip.hpp"
#include "fuzz/targets.hpp"

namespace parlor::fuzz {

namespace {

constexpr std::string_view tmx_seed = R"(<map orientation="orthogonal" width="2" height="2" tilewidth="16"
  tileheight="16" infinite="0">
 <tileset firstgid="1" source="undefined-behaviour.tsx"/>
 <tileset firstgid="900" name="Own" tilewidth="8" tileheight="8" tilecount="4" columns="2" margin="1" spacing="1">
  <tileoffset x="1" y="2"/><image source="own.png" width="20" height="20"/>
  <tile id="1" class="a"><animation><frame tileid="0" duration="90"/></animation></tile>
 </tileset>
 <layer name="Ground" width="2" height="2"><data encoding="csv">1,2,900,2147483649</data></layer>
 <group name="More" offsetx="3" opacity="0.5">
  <layer name="Walls" width="2" height="2"><data><tile gid="1"/><tile/><tile/><tile/></data></layer>
  <layer name="Top" width="2" height="2"><data encoding="base64">AQAAAAIAAAADAAAABAAAAA==</data></layer>
 </group>
 <objectgroup name="Chests">
  <object id="1" gid="3" x="16" y="16" width="16" height="16" rotation="90">
   <properties><property name="loot" value="sword"/></properties>
  </object>
 </objectgroup>
</map>)";

constexpr std::string_view json_seed = R"({"type": "map", "orientation": "orthogonal", "infinite": true,
  "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
  "tilesets": [{"firstgid": 1, "source": "undefined-behaviour.tsx"}],
  "layers": [
    {"type": "tilelayer", "name": "Ground",
     "chunks": [{"x": -2, "y": 0, "width": 2, "height": 1, "data": [1, 2]}]},
    {"type": "objectgroup", "name": "Mobs",
     "objects": [{"id": 1, "gid": 40, "x": -16, "y": 16, "properties": [{"name": "hp", "value": 3}]}]}]})";

}  // namespace

Target tiled_target() {
  const auto feed = [kind = dungeon::map_file_kind(dungeon::default_content())](Bytes input) {
    return kind.inspect(text_of(input)).has_value();
  };
  const auto seeds = [] {
    const Buffer tmx(tmx_seed.begin(), tmx_seed.end());
    return std::vector{tmx, Buffer(json_seed.begin(), json_seed.end()), write_zip({{"maps/Seed.tmx", tmx}})};
  };
  return {"tiled", feed, seeds};
}

}  // namespace parlor::fuzz
