// Spells the families of data/blocks.toml out into blocks. The file is ours, so a fault in it throws.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <boost/algorithm/string/replace.hpp>
#include <iterator>
#include <sstream>
#include <stdexcept>

#include "voxel/io/data.hpp"

namespace parlor::voxel {

namespace {

using Words = std::vector<std::string>;
using Properties = std::vector<std::pair<std::string, std::string>>;

Words words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

template <class Enum>
Enum one_of(const std::string& choices, const std::string& word) {
  const Words all = words_of(choices);
  const auto found = std::ranges::find(all, word);
  if (found == all.end())
    throw std::logic_error(fmt::format("blocks.toml: {:?} is not one of {}", word, choices));
  return static_cast<Enum>(found - all.begin());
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
                                                           {"south", "0 1", 0}}};

/// From south to west, and so on.
Cuboid quarter_turned(const Cuboid& box) {
  return {{16 - box.max.z, box.min.y, box.min.x}, {16 - box.min.z, box.max.y, box.max.x}, box.textures};
}

void pose(Cuboid& box, const Block& block) {
  if (block[Trait::half] == 1)
    box = {{box.min.x, 16 - box.max.y, box.min.z}, {box.max.x, 16 - box.min.y, box.max.z}, box.textures};
  for (int turns = block[Trait::face] < compass.size() ? (block[Trait::face] + 3) % 4 : 0; turns > 0; --turns)
    box = quarter_turned(box);
  if (!block.has(Trait::axis)) return;
  for (int end = 0; end < 2; ++end)
    std::swap(box.textures[index(Side::up) + end], box.textures[2 * block[Trait::axis] + end]);
}

/// One block of a family.
class Member {
 public:
  Member(const toml::table& family, const Properties& properties, Blocks& blocks)
      : family_(family), properties_(properties), blocks_(blocks) {}

  [[nodiscard]] Block block() const {
    Block block{.name = text("name"),
                .title = text("name"),
                .form = one_of<Form>("empty opaque leaves glass water cross boxes", text("form", "opaque")),
                .sound = one_of<Sound>("stone earth wood leaves cloth glass water", text("sound", "stone")),
                .glow = value("glow").value_or<std::uint8_t>(0),
                .passable = value("passable").value_or(false),
                .mounted = value("mounted").value_or(false)};
    block.traits.fill(no_trait);
    Words settings;
    for (const auto& [key, word] : properties_) {
      settings.push_back(fmt::format("{}={}", key, word));
      const auto* trait = std::ranges::find(trait_names, key, &TraitNames::property);
      if (trait == trait_names.end()) {
        block.title += " " + word;
      } else {
        block.traits[trait - trait_names.begin()] =
            one_of<std::uint8_t>(word.size() == 1 && key != "axis" ? "0 1" : trait->values, word);
      }
    }
    if (!settings.empty()) block.name += fmt::format("[{}]", fmt::join(settings, ","));
    if (block.form != Form::empty) block.boxes = boxes();
    for (Cuboid& box : block.boxes) pose(box, block);
    return block;
  }

  [[nodiscard]] std::string text(std::string_view key, const std::string& fallback = {}) const {
    std::string filled = value(key).value_or(fallback);
    for (const auto& [name, word] : properties_) boost::replace_all(filled, "{" + name + "}", word);
    return filled;
  }

 private:
  [[nodiscard]] bool applies(const toml::table& entry) const {
    const std::string when = entry["when"].value_or("");
    return when.empty() || std::ranges::any_of(properties_, [&](const auto& one) {
             return one.first + "=" + one.second == when;
           });
  }

  [[nodiscard]] std::vector<const toml::table*> those_that_apply(
      toml::node_view<const toml::node> list) const {
    std::vector<const toml::table*> found;
    for (std::size_t i = 0; list[i]; ++i) {
      if (applies(*list[i].as_table())) found.push_back(list[i].as_table());
    }
    return found;
  }

  [[nodiscard]] toml::node_view<const toml::node> value(std::string_view key) const {
    for (const toml::table* special : those_that_apply(family_["cases"])) {
      if (special->contains(key)) return (*special)[key];
    }
    return family_[key];
  }

  [[nodiscard]] TextureId texture(const std::string& name) const {
    Words& known = blocks_.textures;
    if (std::ranges::count(known, name) == 0) known.push_back(name);
    return static_cast<TextureId>(std::ranges::find(known, name) - known.begin());
  }

  [[nodiscard]] std::vector<Cuboid> boxes() const {
    Cuboid whole;
    whole.textures.fill(texture(text("texture")));
    whole.textures[index(Side::up)] = texture(text("top", text("texture")));
    whole.textures[index(Side::down)] = texture(text("bottom", text("texture")));
    if (!value("boxes")) return {whole};
    std::vector<Cuboid> all;
    for (const toml::table* part : those_that_apply(value("boxes"))) {
      const auto at = [&](std::size_t i) { return (*part)["box"][i].value<int>().value(); };
      Cuboid& box = all.emplace_back(Cuboid{{at(0), at(1), at(2)}, {at(3), at(4), at(5)}, whole.textures});
      if (const auto own = (*part)["texture"].value<std::string>()) box.textures.fill(texture(*own));
    }
    return all;
  }

  const toml::table& family_;
  const Properties& properties_;
  Blocks& blocks_;
};

/// With the last property changing fastest.
std::vector<Properties> combinations(const toml::table& family, const toml::table& file) {
  std::vector<Properties> all(1);
  for (std::size_t i = 0; family["properties"][i]; ++i) {
    const std::string line = family["properties"][i].value_or("");
    const std::size_t colon = line.find(':');
    std::vector<Properties> longer;
    for (const Properties& start : all) {
      for (const std::string& word : words_of(line.substr(colon + 1))) {
        for (const std::string& value : words_of(file["lists"][word].value_or(word)))
          longer.emplace_back(start).emplace_back(line.substr(0, colon), value);
      }
    }
    all = std::move(longer);
  }
  return all;
}

void choose_items(Blocks& blocks) {
  const auto id_of = [&](auto found) { return static_cast<BlockId>(found - blocks.all.begin()); };
  for (Block& block : blocks.all)
    block.item = id_of(std::ranges::find(blocks.all, block.title, &Block::title));
  std::vector<BlockId> shown;
  for (const Block& block : blocks.all) {
    BlockId id = block.item;
    for (std::size_t trait = 0; trait < trait_count; ++trait)
      id = blocks.with(id, static_cast<Trait>(trait), trait_names[trait].shown);
    shown.push_back(blocks.with(id, Trait::face, static_cast<int>(Facing::up)));
  }
  for (std::size_t i = 0; i < shown.size(); ++i) blocks.all[i].item = shown[i];
}

void choose_stand_ins(Blocks& blocks, const Words& names) {
  for (std::size_t i = 0; i < blocks.all.size(); ++i) {
    Block& block = blocks.all[i];
    const auto looks_alike = [&](const Block& other) {
      return other.form == Form::opaque && other.boxes[0].textures == block.boxes[0].textures;
    };
    if (i < desktop_blocks) {
      block.desktop = static_cast<BlockId>(i);
    } else if (!names[i].empty()) {
      block.desktop = blocks.find(names[i]).value();
    } else {
      block.desktop =
          static_cast<BlockId>(std::ranges::find_if(blocks.all, looks_alike) - blocks.all.begin());
      block.sound = blocks.all.at(index(block.desktop)).sound;
    }
  }
}

Blocks read_blocks() {
  const toml::table file = toml::parse(blocks_toml);
  Blocks blocks;
  Words stand_ins;
  for (const toml::node& family : *file["family"].as_array()) {
    for (const Properties& properties : combinations(*family.as_table(), file)) {
      const Member member(*family.as_table(), properties, blocks);
      blocks.all.push_back(member.block());
      stand_ins.push_back(member.text("desktop"));
    }
  }
  choose_items(blocks);
  choose_stand_ins(blocks, stand_ins);
  return blocks;
}

}  // namespace

const Blocks& all_blocks() {
  static const Blocks blocks = read_blocks();
  return blocks;
}

}  // namespace parlor::voxel
