// The table says which states each of our blocks is, and reading uses it backwards. A name that we lack is
// first replaced by one that we have, by rule or by the nearest colour. Of our blocks with that name, the one
// whose properties agree most with the state's is then chosen, so a stand-in keeps its pose too.

#include "voxel/io/schematic/minecraft_blocks.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <stdexcept>
#include <vector>

#include "engine/content_reader.hpp"
#include "voxel/data/minecraft_toml.hpp"
#include "voxel/io/data.hpp"

namespace parlor::voxel::minecraft {

namespace {

constexpr std::string_view own_namespace = "minecraft:";
constexpr std::size_t npos = std::string_view::npos;

using Texts = std::vector<std::string>;
template <class Value>
using ByText = std::map<std::string, Value, std::less<>>;
using Settings = ByText<std::string>;
using Rgb = std::array<int, 3>;

Texts split_at(std::string_view text, std::string_view marks) {
  Texts parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(marks), text.size());
    if (end > 0) parts.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

/// From "key=value" pairs.
Settings settings_in(std::string_view text) {
  Settings all;
  for (const std::string& pair : split_at(text, "[], \n")) {
    if (const std::size_t mark = pair.find('='); mark != npos)
      all[pair.substr(0, mark)] = pair.substr(mark + 1);
  }
  return all;
}

/// What the star stands for, if it matches. A pattern has one star, none, or one at each end.
std::optional<std::string_view> match(std::string_view pattern, std::string_view text) {
  const std::size_t star = pattern.find('*');
  if (star == npos) return pattern == text ? std::optional(text) : std::nullopt;
  const std::string_view end = pattern.substr(star + 1);
  if (end.ends_with('*'))
    return text.contains(end.substr(0, end.size() - 1)) ? std::optional(text) : std::nullopt;
  if (text.size() < star + end.size() || !text.ends_with(end) || !text.starts_with(pattern.substr(0, star)))
    return std::nullopt;
  return text.substr(star, text.size() - star - end.size());
}

/// A line of the file: some words, and what they lead to.
struct Line {
  Texts words;
  std::string result;
};

std::vector<Line> lines_of(const ContentValue& list) {
  std::vector<Line> lines;
  for (const ContentValue& line : list.list()) {
    const std::vector<ContentValue> sides = line.list(2, 2);
    lines.push_back({split_at(sides.at(0).text(), " \n"), sides.at(1).text()});
  }
  return lines;
}

class Table {
 public:
  Table() = default;
  explicit Table(const ContentValue& file)
      : stand_ins_(lines_of(file["stand_ins"])),
        colours_(lines_of(file["colours"])),
        synonyms_(settings_in(file["values"]["synonyms"].text())),
        defaults_(split_at(file["values"]["defaults"].text(), " ")),
        unread_(split_at(file["values"]["unread"].text(), " ")) {
    for (const ContentValue& words : file["words"].members())
      words_[words.name()] = settings_in(words.text());
    const std::vector<Line> written_as = lines_of(file["written_as"]);
    const std::vector<Line> same = lines_of(file["same"]);
    for (const Block& block : all_blocks().all) add(block, written_as, same);
  }

  [[nodiscard]] const std::string& state_of(BlockId block) const { return states_.at(index(block)); }

  [[nodiscard]] Mapped block_of(std::string_view state) const {
    const std::string_view whole_name = name_in(state);
    const Settings settings = compared_settings(state);
    std::string name(whole_name.substr(whole_name.rfind(':') + 1));
    // A rule may lead to a name that needs another: waxed, then cut, then copper.
    constexpr int max_steps = 6;
    for (int step = 0; step < max_steps && !poses_.contains(name); ++step)
      name = stand_in_for(name, settings);
    const auto poses = poses_.find(poses_.contains(name) ? name : nearest("rock", name));
    BlockId block = best_pose(poses->second, settings);
    const auto type = settings.find("type");
    if (type != settings.end() && type->second == "double" && all_blocks()[block].has(Trait::half))
      block = cube_like(all_blocks()[block], all_blocks()).value_or(block);
    return {block, poses->first != whole_name};
  }

 private:
  struct Pose {
    Settings settings;
    BlockId block{};
  };

  void add(const Block& block, const std::vector<Line>& written_as, const std::vector<Line>& same) {
    const auto id = static_cast<BlockId>(states_.size());
    const std::string family(name_in(block.name));
    const Texts own = split_at(block.name, "[],");
    const auto applies = [&](const Line& line) {
      return line.words[0] == family && std::ranges::all_of(line.words, [&](const auto& word) {
               return std::ranges::count(own, word) > 0;
             });
    };
    const Settings settings = settings_in(block.name);
    if (const auto line = std::ranges::find_if(written_as, applies); line != written_as.end()) {
      states_.push_back(std::string(own_namespace) + filled(line->result, settings));
      return;
    }
    for (const Line& line : same) {
      if (!applies(line)) continue;
      const std::string state = filled(line.result, settings);
      const std::string name(name_in(state));
      poses_[name].push_back({compared_settings(state), id});
      if (states_.size() > index(id)) continue;
      states_.push_back(std::string(own_namespace) + state);
      auto& names = families_[family];
      if (names.empty() || names.back().first != name) names.emplace_back(name, colour_of(name));
    }
    if (states_.size() == index(id)) throw std::logic_error("minecraft.toml lacks " + block.name);
  }

  /// Replaces each {property} or {property:words}.
  [[nodiscard]] std::string filled(std::string text, const Settings& settings) const {
    for (std::size_t open = text.find('{'); open != npos; open = text.find('{')) {
      const std::size_t length = text.find('}') + 1 - open;
      const Texts parts = split_at(std::string_view(text).substr(open, length), "{:}");
      std::string value = settings.at(parts[0]);
      if (parts.size() > 1 && words_.at(parts[1]).contains(value)) value = words_.at(parts[1]).at(value);
      text.replace(open, length, value);
    }
    return text;
  }

  [[nodiscard]] Settings compared_settings(std::string_view state) const {
    Settings settings = settings_in(state);
    for (const std::string& key : unread_) settings.erase(key);
    for (auto& [key, value] : settings) {
      for (const std::string& word : {value, std::string(key).append(":").append(value)}) {
        if (const auto other = synonyms_.find(word); other != synonyms_.end()) value = other->second;
      }
    }
    return settings;
  }

  [[nodiscard]] BlockId best_pose(const std::vector<Pose>& poses, const Settings& wanted) const {
    const auto agrees = [&](const auto& setting) {
      const auto found = wanted.find(setting.first);
      return found != wanted.end() ? found->second == setting.second
                                   : std::ranges::count(defaults_, setting.second) > 0;
    };
    const Pose* best = poses.data();
    std::ptrdiff_t most = -1;
    for (const Pose& pose : poses) {
      const std::ptrdiff_t count = std::ranges::count_if(pose.settings, agrees);
      if (count > most) best = &pose;
      most = std::max(most, count);
    }
    return best->block;
  }

  [[nodiscard]] std::string stand_in_for(const std::string& name, const Settings& settings) const {
    const auto is_set = [&](std::string_view pattern) {
      const std::size_t mark = pattern.find('=');
      const auto found = mark != npos ? settings.find(pattern.substr(0, mark)) : settings.end();
      return found != settings.end() && found->second == pattern.substr(mark + 1);
    };
    for (const auto& [patterns, result] : stand_ins_) {
      for (const std::string& pattern : patterns) {
        const auto starred = match(pattern, name);
        if (!starred && !is_set(pattern)) continue;
        if (result.starts_with('~')) return nearest(std::string_view(result).substr(1), name);
        const std::size_t star = result.find('*');
        return star == npos ? result : std::string(result).replace(star, 1, starred.value_or(name));
      }
    }
    return name;
  }

  [[nodiscard]] Rgb colour_of(std::string_view name) const {
    const auto line = std::ranges::find_if(colours_, [&](const Line& one) {
      return std::ranges::any_of(one.words,
                                 [&](const auto& pattern) { return match(pattern, name).has_value(); });
    });
    const int hex = line != colours_.end() ? std::stoi(line->result, nullptr, 16) : 0;
    return {hex >> 16, hex >> 8 & 255, hex & 255};
  }

  /// Of the names that those families are written as, the one that is nearest in colour to `name`.
  [[nodiscard]] std::string nearest(std::string_view families, std::string_view name) const {
    const Rgb wanted = colour_of(name);
    std::pair<int, std::string_view> best{1 << 30, "air"};
    for (const std::string& family : split_at(families, " ")) {
      for (const auto& [other, colour] : families_.at(family)) {
        // The eye is most sensitive to green.
        constexpr Rgb weights{3, 4, 2};
        int distance = 0;
        for (std::size_t i = 0; i < 3; ++i)
          distance += weights[i] * (colour[i] - wanted[i]) * (colour[i] - wanted[i]);
        if (distance < best.first) best = {distance, other};
      }
    }
    return std::string(best.second);
  }

  std::vector<Line> stand_ins_;
  std::vector<Line> colours_;
  Settings synonyms_;
  Texts defaults_;
  Texts unread_;
  ByText<Settings> words_;
  Texts states_;  ///< By `BlockId`.
  ByText<std::vector<Pose>> poses_;  ///< By Minecraft's name.
  ByText<std::vector<std::pair<std::string, Rgb>>> families_;  ///< Minecraft's names for each of ours.
};

const Table& table() {
  static const Table read = ContentFormat{.game = "voxel", .defaults = minecraft_toml}.parse_defaults(
      [](const ContentValue& file) { return Table(file); });
  return read;
}

}  // namespace

Mapped block_of(std::string_view state) { return table().block_of(state); }
const std::string& state_of(BlockId built_in) { return table().state_of(built_in); }

std::string_view name_in(std::string_view state) {
  if (state.starts_with(own_namespace)) state.remove_prefix(own_namespace.size());
  return state.substr(0, state.find('['));
}

}  // namespace parlor::voxel::minecraft
