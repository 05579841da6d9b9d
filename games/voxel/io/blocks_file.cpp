// Expands the families of data/blocks.toml into blocks. A family has one block for each combination of its
// properties. Properties that depend on placement (axis, face, half) rotate or flip the block's boxes, and
// the others are substituted into its texture names. The file's first lines describe its keys.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>
#include <iterator>
#include <sstream>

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

/// Reads one block of a family.
class FamilyMember {
 public:
  FamilyMember(const ContentValue& family, const Properties& properties, Blocks& blocks)
      : properties_(properties), blocks_(blocks), sources_(matching(family["cases"])) {
    sources_.push_back(family);
  }

  [[nodiscard]] Block block() const {
    Block block{
        .name = text("name"),
        .title = text("name"),
        .form = choice<Form>("form", "empty opaque leaves glass water cross boxes", text("form", "opaque")),
        .sound = choice<Sound>("sound", "stone earth wood leaves cloth glass water", text("sound", "stone")),
        .glow = static_cast<std::uint8_t>(value("glow").whole(0, brightest_glow)),
        .passable = value("passable").flag(),
        .mounted = value("mounted").flag()};
    block.traits.fill(no_trait);
    Words settings;
    for (const auto& [key, word] : properties_) {
      settings.push_back(fmt::format("{}={}", key, word));
      const auto trait = std::ranges::find(trait_names, key, &TraitNames::property);
      if (trait == trait_names.end()) {
        block.title += " " + word;
      } else {
        block.traits[trait - trait_names.begin()] = choice<std::uint8_t>(
            "properties", word.size() == 1 && key != "axis" ? "0 1" : trait->values, word);
      }
    }
    if (!settings.empty()) block.name += fmt::format("[{}]", fmt::join(settings, ","));
    if (block.form != Form::empty) block.boxes = boxes();
    for (Cuboid& box : block.boxes) pose(box, block);
    return block;
  }

  [[nodiscard]] std::string text(std::string_view key, const std::string& fallback = {}) const {
    std::string filled = value(key).text(fallback);
    for (const auto& [name, word] : properties_) boost::replace_all(filled, "{" + name + "}", word);
    return filled;
  }

 private:
  /// The entries of a list whose "when" is missing, or is one of this block's properties.
  [[nodiscard]] std::vector<ContentValue> matching(const ContentValue& list) const {
    std::vector<ContentValue> entries = list.list();
    std::erase_if(entries, [&](const ContentValue& entry) {
      const std::string when = entry["when"].text();
      const auto is_named = [&](const auto& one) { return one.first + "=" + one.second == when; };
      return !when.empty() && std::ranges::none_of(properties_, is_named);
    });
    return entries;
  }

  [[nodiscard]] ContentValue value(std::string_view key) const {
    const auto has_key = [&](const ContentValue& source) { return source[key].exists(); };
    return (*std::find_if(sources_.begin(), sources_.end() - 1, has_key))[key];
  }

  /// The index of `word` among `choices`. `key` is blamed if it is not there.
  template <class Enum>
  [[nodiscard]] Enum choice(std::string_view key, const std::string& choices, const std::string& word) const {
    const Words all = words_of(choices);
    const auto found = std::ranges::find(all, word);
    if (found == all.end())
      value(key).refuse(errors::unknown_choice(
          {.word = in_quotes(word), .choices = fmt::format("{}", fmt::join(all, ", "))}));
    return static_cast<Enum>(found == all.end() ? 0 : found - all.begin());
  }

  [[nodiscard]] std::vector<Cuboid> boxes() const {
    Cuboid whole;
    whole.textures.fill(blocks_.texture(text("texture")));
    whole.textures[index(Side::up)] = blocks_.texture(text("top", text("texture")));
    whole.textures[index(Side::down)] = blocks_.texture(text("bottom", text("texture")));
    if (!value("boxes").exists()) return {whole};
    std::vector<Cuboid> all;
    for (const ContentValue& part : matching(value("boxes"))) {
      const std::vector<ContentValue> corners = part["box"].list(6);
      const auto at = [&](std::size_t i) { return corners.at(i).whole(0, 16); };
      Cuboid& box = all.emplace_back(Cuboid{{at(0), at(1), at(2)}, {at(3), at(4), at(5)}, whole.textures});
      if (part["texture"].exists()) box.textures.fill(blocks_.texture(part["texture"].text()));
    }
    return all;
  }

  const Properties& properties_;
  Blocks& blocks_;
  std::vector<ContentValue> sources_;  ///< The cases that match, then the family.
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

void choose_desktop_blocks(Blocks& blocks, const Words& names) {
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

Blocks read_blocks(const ContentValue& file) {
  Blocks blocks;
  Words desktop_names;
  for (const ContentValue& family : file["family"].list()) {
    for (const Properties& properties : combinations(family, file["lists"])) {
      const FamilyMember member(family, properties, blocks);
      blocks.all.push_back(member.block());
      desktop_names.push_back(member.text("desktop"));
    }
  }
  choose_items(blocks);
  choose_desktop_blocks(blocks, desktop_names);
  return blocks;
}

}  // namespace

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
