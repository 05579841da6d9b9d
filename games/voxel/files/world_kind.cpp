#include "voxel/files/world_kind.hpp"

#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>
#include <random>

#include "game/zip.hpp"
#include "voxel/files/desktop_export.hpp"
#include "voxel/files/desktop_import.hpp"
#include "voxel/files/world_info.hpp"
#include "voxel/files/world_name.hpp"

namespace parlor::voxel {

using nlohmann::json;

namespace {

constexpr std::size_t largest_world = 1024 * Budget::megabyte;

struct Tally {
  std::int64_t chunks = 0;
  std::int64_t non_air_blocks = 0;

  void add(const Chunk& chunk) {
    ++chunks;
    non_air_blocks += chunk_volume;
    if (!std::ranges::count(chunk.palette(), BlockId::air)) return;
    const std::vector<int> counts = chunk.census();
    for (std::size_t place = 0; place < counts.size(); ++place) {
      if (chunk.palette()[place] == BlockId::air) non_air_blocks -= counts[place];
    }
  }
};

json facts_of(const WorldInfo& info, const Tally& tally) {
  return {{"kind", "world"},
          {"name", info.name},
          {"seed", info.landscape.seed},
          {"land", land_names[index(info.landscape.land)]},
          {"chunks", tally.chunks},
          {"non_air_blocks", tally.non_air_blocks}};
}

json facts_of(WorldFile file) {
  Tally tally;
  for (const ChunkPos at : file.positions()) tally.add(file.load(at));
  return facts_of(file.info(), tally);
}

json facts_of(const DesktopWorld& world) {
  Tally tally;
  const auto remarks = world.read([&](ChunkPos /*at*/, const Chunk& chunk) { tally.add(chunk); });
  json facts = facts_of(world.info(), tally);
  if (!remarks.empty()) facts["remarks"] = remarks;
  return facts;
}

DesktopWorld unzip(Bytes content) { return {folder_in_zip(content), Budget::of_visitor()}; }

json inspect(std::string_view content) {
  const Bytes bytes = bytes_of(content);
  return is_zip(bytes) ? facts_of(unzip(bytes)) : facts_of(WorldFile::from_bytes(bytes));
}

json inspect_folder(const std::filesystem::path& path) {
  return facts_of(DesktopWorld(folder_on_disk(path), Budget::of_owner()));
}

/// A seed that we choose has 31 bits, as the desktop's do.
std::uint32_t seed_from(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  if (first == std::string_view::npos) return std::random_device()() >> 1U;
  text = text.substr(first, text.find_last_not_of(" \t") + 1 - first);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool fits = std::in_range<std::uint32_t>(number) || std::in_range<std::int32_t>(number);
  if (error == std::errc() && end == text.data() + text.size() && fits)
    return static_cast<std::uint32_t>(number);
  StateHash hash;
  for (const std::uint8_t byte : bytes_of(text)) hash.add(byte);
  return static_cast<std::uint32_t>(hash.value() >> 33U);
}

Buffer create(const json& wishes) {
  const auto wish = [&](const char* key) -> std::string {
    const json value = wishes.contains(key) ? wishes[key] : json();
    return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
  };
  const std::string land = wish("land");
  if (!land.empty() && land != "natural" && land != "flat")
    throw std::runtime_error("the land must be natural or flat");
  const Landscape landscape{.land = land == "flat" ? Land::flat : Land::natural,
                            .seed = seed_from(wish("seed"))};
  return WorldFile(new_world(mended_name(wish("name")), landscape)).bytes();
}

Adopted adopt(std::string_view upload) {
  if (is_zip(bytes_of(upload))) {
    auto [file, remarks] = import_world(unzip(bytes_of(upload)));
    return {file.bytes(), std::move(remarks)};
  }
  auto file = WorldFile::from_bytes(bytes_of(upload));
  const std::vector<ChunkPos> positions = file.positions();
  auto budget = Budget::of_visitor();
  budget.spend_chunks(positions.size());
  for (const ChunkPos at : positions) budget.spend_bytes(file.load(at).memory_bytes());
  return {file.copy(mended_name(file.info().name)).bytes()};
}

Buffer as_world(const std::filesystem::path& path, const std::string& name) {
  return WorldFile::snapshot(path).copy(mended_name(name)).bytes();
}

Buffer as_zip(const std::filesystem::path& path, const std::string& name) {
  auto world = WorldFile::snapshot(path);
  return export_zip(world, name);
}

/// `work`, giving what it throws as its problem.
template <class Result, class... Arguments>
auto guarded(Result (*work)(Arguments...)) {
  return [work](Arguments... arguments) {
    return attempt([&]() -> OrProblem<Result> { return work(arguments...); });
  };
}

/// The same, for those that give a list of problems.
template <class Subject>
auto inspector(json (*work)(Subject)) {
  return [work](Subject subject) -> std::expected<json, Problems> {
    auto facts = guarded(work)(subject);
    if (!facts) return std::unexpected(Problems{facts.error()});
    return std::move(*facts);
  };
}

}  // namespace

FileKind world_kind() {
  return {.name = "world",
          .extensions = {".world", ".zip"},
          .most_bytes = largest_world,
          .inspect = inspector(inspect),
          .signature = WorldFile::signature,
          .inspect_folder = inspector(inspect_folder),
          .create = guarded(create),
          .adopt = guarded(adopt),
          .exports = {{"world", guarded(as_world)}, {"zip", guarded(as_zip)}}};
}

}  // namespace parlor::voxel
