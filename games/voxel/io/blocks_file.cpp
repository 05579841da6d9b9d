// Expands the families of data/blocks.toml into blocks. A family has one block for each combination of its
// properties. Properties that depend on placement (axis, face, half) rotate or flip the block's boxes, and
// the others are substituted into its texture names. The file's first lines describe its keys.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>
#include <iterator>
#include <map>
#include <sstream>
#include <tuple>

#include "engine/content_reader.hpp"
#include "engine/errors.hpp"
#include "engine/quote.hpp"
#include "voxel/data/blocks_toml.hpp"
#include "voxel/io/data.hpp"

namespace parlor::voxel {

namespace {

using Words = std::vector<std::string>;
using Properties = std::vector<std::pair<std::string, std::string>>;

Words words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

struct TraitNames {
  std::string_view property;
  const char* values;
  std::uint8_t shown;  ///< In an inventory.
};

/// By `Trait`.
constexpr std::array<TraitNames, trait_count> trait_names{{{"axis", "x y z", 1},
                                                           {"face", "east south west north up", 1},
                                                           {"half", "bottom top", 0},
                                                           {"open", "false true", 0},
                                                           {"part", "lower upper", 0},
                                                           {"east", "0 1", 1},
                                                           {"north", "0 1", 0},
                                                           {"west", "0 1", 1},
                                                           {"south", "0 1", 0},
                                                           {"hinge", "left right", 0}}};

/// From south to west, and so on.
Cuboid quarter_turned(const Cuboid& box) {
  Cuboid after{{16 - box.max.z, box.min.y, box.min.x}, {16 - box.min.z, box.max.y, box.max.x}, box.textures};
  for (std::size_t way = 0; way < compass.size(); ++way)
    after.textures[index(compass[(way + 1) % 4])] = box.textures[index(compass[way])];
  return after;
}

void pose(Cuboid& box, const Block& block) {
  if (block[Trait::hinge] == 1) std::tie(box.min.x, box.max.x) = std::pair(16 - box.max.x, 16 - box.min.x);
  if (block[Trait::half] == 1)
    box = {{box.min.x, 16 - box.max.y, box.min.z}, {box.max.x, 16 - box.min.y, box.max.z}, box.textures};
  for (int turns = block[Trait::face] < compass.size() ? (block[Trait::face] + 3) % 4 : 0; turns > 0; --turns)
    box = quarter_turned(box);
  if (!block.has(Trait::axis)) return;
  for (int end = 0; end < 2; ++end)
    std::swap(box.textures[index(Side::up) + end], box.textures[2 * block[Trait::axis] + end]);
}

/// A table of the file, with its members looked up once for all the blocks of a family.
struct FamilyTable {
  explicit FamilyTable(const ContentValue& table) : when(words_of(table["when"].text())) {
    for (const ContentValue& member : table.members()) values.emplace(member.name(), member);
    for (const ContentValue& one : table["cases"].list()) cases.emplace_back(one);
    for (const ContentValue& one : table["boxes"].list()) boxes.emplace_back(one);
    for (const ContentValue& corner : table["box"].list()) corners.push_back(corner.whole(0, 16));
  }

  Words when;
  std::map<std::string, ContentValue, std::less<>> values;
  std::vector<FamilyTable> cases;
  std::vector<FamilyTable> boxes;
  std::vector<int> corners;
};

/// Reads one block of a family.
class FamilyMember {
 public:
  /// `first` is the first family of that name, which gives the keys that `family` lacks.
  FamilyMember(const FamilyTable& family, const FamilyTable& first, const Properties& properties,
               Blocks& blocks)
      : properties_(properties), blocks_(blocks) {
    for (const auto& [key, word] : properties) settings_.push_back(fmt::format("{}={}", key, word));
    for (const FamilyTable* table : {&family, &first}) {
      for (const FamilyTable& one : table->cases) {
        if (matches(one)) sources_.push_back(&one);
      }
      sources_.push_back(table);
    }
  }

  [[nodiscard]] Block block() const {
    Block block{
        .name = text("name"),
        .title = text("name"),
        .form = choice<Form>("form", "empty opaque leaves glass water cross boxes", text("form", "opaque")),
        .sound = choice<Sound>("sound", "stone earth wood leaves cloth glass water", text("sound", "stone")),
        .glow =
            static_cast<std::uint8_t>(value("glow") != nullptr ? value("glow")->whole(0, brightest_glow) : 0),
        .passable = flag("passable"),
        .mounted = flag("mounted"),
        .writable = flag("writable"),
        .joining = choice<Joining>("joins", "none fence wall pane", text("joins", "none"))};
    block.traits.fill(no_trait);
    if (flag("hinged")) block.traits[index(Trait::hinge)] = 0;
    for (const auto& [key, word] : properties_) {
      const auto trait = std::ranges::find(trait_names, key, &TraitNames::property);
      if (key == "level") {
        block.level = 1 + choice<std::uint8_t>("properties", "1 2 3 4 5 6 7 8", word);
      } else if (trait == trait_names.end()) {
        block.title += " " + word;
      } else {
        block.traits[trait - trait_names.begin()] = choice<std::uint8_t>(
            "properties", word.size() == 1 && key != "axis" ? "0 1" : trait->values, word);
      }
    }
    if (!settings_.empty()) block.name += fmt::format("[{}]", fmt::join(settings_, ","));
    if (block.form != Form::empty) block.boxes = boxes();
    if (block.level > 0) block.boxes[0].max.y = 16 * block.level / full_water_level;
    for (Cuboid& box : block.boxes) pose(box, block);
    return block;
  }

  [[nodiscard]] std::string text(std::string_view key, const std::string& fallback = {}) const {
    std::string filled = value(key) != nullptr ? value(key)->text() : fallback;
    for (const auto& [name, word] : properties_) {
      if (filled.contains('{')) boost::replace_all(filled, "{" + name + "}", word);
    }
    return filled;
  }

 private:
  [[nodiscard]] bool matches(const FamilyTable& entry) const {
    return std::ranges::all_of(entry.when,
                               [&](const auto& one) { return std::ranges::count(settings_, one) > 0; });
  }

  /// Null if no source has the key.
  [[nodiscard]] const FamilyTable* source_of(std::string_view key) const {
    const auto found =
        std::ranges::find_if(sources_, [&](const auto* one) { return one->values.contains(key); });
    return found != sources_.end() ? *found : nullptr;
  }
  [[nodiscard]] const ContentValue* value(std::string_view key) const {
    const FamilyTable* source = source_of(key);
    return source != nullptr ? &source->values.find(key)->second : nullptr;
  }
  [[nodiscard]] bool flag(std::string_view key) const { return value(key) != nullptr && value(key)->flag(); }

  /// The index of `word` among `choices`. `key` is blamed if it is not there.
  template <class Enum>
  [[nodiscard]] Enum choice(std::string_view key, std::string_view choices, const std::string& word) const {
    const std::size_t place = fmt::format(" {} ", choices).find(" " + word + " ");
    if (place != std::string::npos)
      return static_cast<Enum>(std::ranges::count(choices.substr(0, place), ' '));
    value(key)->refuse(errors::unknown_choice({.word = in_quotes(word), .choices = choices}));
    return {};
  }

  [[nodiscard]] std::vector<Cuboid> boxes() const {
    const std::string texture = text("texture");
    Cuboid whole;
    whole.textures.fill(blocks_.texture(texture));
    for (const auto& [key, side] :
         {std::pair("top", Side::up), {"bottom", Side::down}, {"front", Side::south}}) {
      if (value(key) != nullptr) whole.textures[index(side)] = blocks_.texture(text(key));
    }
    const FamilyTable* source = source_of("boxes");
    if (source == nullptr) return {whole};
    std::vector<Cuboid> all;
    for (const FamilyTable& part : source->boxes) {
      if (!matches(part)) continue;
      const auto at = [&](std::size_t i) { return part.corners.at(i); };
      Cuboid& box = all.emplace_back(Cuboid{{at(0), at(1), at(2)}, {at(3), at(4), at(5)}, whole.textures});
      if (const auto own = part.values.find("texture"); own != part.values.end())
        box.textures.fill(blocks_.texture(own->second.text()));
    }
    return all;
  }

  const Properties& properties_;
  Blocks& blocks_;
  Words settings_;  ///< Such as "axis=y".
  std::vector<const FamilyTable*> sources_;  ///< For each family, the cases that match and then itself.
};

/// With the last property changing fastest.
std::vector<Properties> combinations(const ContentValue& family, const ContentValue& lists) {
  std::vector<Properties> all(1);
  for (const ContentValue& property : family["properties"].list()) {
    const std::string line = property.text();
    const std::size_t colon = line.find(':');
    std::vector<Properties> longer;
    for (const Properties& start : all) {
      for (const std::string& word : words_of(line.substr(colon + 1))) {
        for (const std::string& value : words_of(lists[word].text(word)))
          longer.emplace_back(start).emplace_back(line.substr(0, colon), value);
      }
    }
    all = std::move(longer);
  }
  return all;
}

void choose_items(Blocks& blocks) {
  std::map<std::string_view, BlockId> by_title;
  for (std::size_t id = 0; id < blocks.all.size(); ++id)
    blocks.all[id].item = by_title.try_emplace(blocks.all[id].title, static_cast<BlockId>(id)).first->second;
  for (auto& [title, id] : by_title) {
    for (std::size_t trait = 0; trait < trait_count; ++trait)
      id = blocks.with(id, static_cast<Trait>(trait), trait_names[trait].shown);
    id = blocks.with(id, Trait::face, static_cast<int>(Facing::up));
  }
  for (Block& block : blocks.all)
    block.item = by_title[block.level > 0 ? "water" : std::string_view(block.title)];
}

void choose_desktop_blocks(Blocks& blocks, const Words& names) {
  for (std::size_t i = 0; i < blocks.all.size(); ++i) {
    Block& block = blocks.all[i];
    if (i < desktop_blocks) {
      block.desktop = static_cast<BlockId>(i);
    } else if (!names[i].empty()) {
      block.desktop = blocks[blocks.find(names[i]).value()].desktop;
    } else {
      const Block& cube = blocks[cube_like(block, blocks).value()];
      block.desktop = cube.desktop;
      block.sound = cube.sound;
    }
  }
}

Blocks read_blocks(const ContentValue& file) {
  Blocks blocks;
  Words desktop_names;
  std::map<std::string, FamilyTable> firsts;
  for (const ContentValue& family : file["family"].list()) {
    const FamilyTable table(family);
    const FamilyTable& first = firsts.try_emplace(family["name"].text(), table).first->second;
    for (const Properties& properties : combinations(family, file["lists"])) {
      const FamilyMember member(table, first, properties, blocks);
      blocks.all.push_back(member.block());
      desktop_names.push_back(member.text("desktop"));
    }
  }
  choose_items(blocks);
  choose_desktop_blocks(blocks, desktop_names);
  return blocks;
}

}  // namespace

std::optional<BlockId> cube_like(const Block& block, const Blocks& blocks) {
  const auto found = std::ranges::find_if(blocks.all, [&](const Block& other) {
    return other.form == Form::opaque && other.boxes[0].textures[0] == block.boxes[0].textures[0];
  });
  return found == blocks.all.end() ? std::nullopt
                                   : std::optional(static_cast<BlockId>(found - blocks.all.begin()));
}

const Blocks& all_blocks() {
  static const Blocks blocks =
      ContentFormat{.game = "voxel", .defaults = blocks_toml}.parse_defaults(read_blocks);
  return blocks;
}

const std::vector<std::string>& item_titles() {
  static const Words titles = [] {
    Words found;
    for (std::size_t id = 1; id < all_blocks().all.size(); ++id) {
      if (index(all_blocks().all[id].item) == id) found.push_back(all_blocks().all[id].title);
    }
    return found;
  }();
  return titles;
}

}  // namespace parlor::voxel
