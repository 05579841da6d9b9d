#include "voxel/io/world_kind.hpp"

#include <charconv>
#include <nlohmann/json.hpp>
#include <random>

#include "engine/database_reading.hpp"
#include "engine/zip.hpp"
#include "voxel/errors.hpp"
#include "voxel/io/desktop_export.hpp"
#include "voxel/io/world_name.hpp"
#include "voxel/io/world_transfer.hpp"

namespace parlor::voxel {

namespace fs = std::filesystem;
using nlohmann::json;

namespace {

constexpr std::size_t largest_world = 16'384 * Budget::megabyte;

bool is_folder_or_zip(const fs::path& path) {
  if (fs::is_directory(path)) return true;
  require_content(path);
  // A match in this process may have it open.
  return is_zip(read_raw(*open_for_reading(path), 0, 2));
}

Expected<json> inspect(std::string_view content) {
  const Bytes bytes = bytes_of(content);
  if (is_zip(bytes)) return facts_of(DesktopWorld(folder_in_zip(bytes), Budget::of_visitor()));
  return facts_of(WorldReader::from_bytes(bytes, Budget::of_visitors_world(bytes.size())));
}

Expected<json> inspect_at(const fs::path& path) {
  return is_folder_or_zip(path) ? facts_of(DesktopWorld(desktop_folder(path), Budget::of_owner()))
                                : facts_of(WorldReader(path));
}

Findings validate(const fs::path& path) {
  const auto findings = attempt([&]() -> Expected<Findings> {
    if (is_folder_or_zip(path))
      return Findings{
          .warnings =
              DesktopWorld(desktop_folder(path), Budget::of_owner()).read([](ChunkPos, const Chunk&) {})};
    WorldReader world(path);
    for (const ChunkPos at : world.positions()) world.read(at);
    return Findings{.problems = world.remarks(max_chunks_in_remarks)};
  });
  return findings ? *findings : Findings{.problems = {findings.error()}};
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

Expected<Buffer> create(const json& params) {
  const auto param = [&](const char* key) -> std::string {
    const json value = params.contains(key) ? params[key] : json();
    return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
  };
  const std::string land = param("land");
  if (!land.empty() && land != "natural" && land != "flat") throw Exception(errors::bad_land());
  const Landscape landscape{.land = land == "flat" ? Land::flat : Land::natural,
                            .seed = seed_from(param("seed"))};
  return WorldFile(new_world(sanitized_name(param("name")), landscape)).bytes();
}

Expected<json> import_file(const FileImport& request) {
  const auto& [from, to, trust, max_bytes] = request;
  if (is_folder_or_zip(from)) {
    const Budget budget = trust == Trust::owner ? Budget::of_owner() : Budget::of_visitor();
    return import_world(DesktopWorld(desktop_folder(from), budget), to, max_bytes);
  }
  const Budget budget =
      trust == Trust::owner ? Budget::of_owner() : Budget::of_visitors_world(fs::file_size(from));
  return import_world(WorldReader(from, budget), to, max_bytes);
}

Expected<void> as_world(const fs::path& path, const std::string& name, const fs::path& to) {
  copy_world(WorldReader(path), name, to);
  return {};
}

Expected<void> as_zip(const fs::path& path, const std::string& name, const fs::path& to) {
  WorldReader world(path);
  export_zip(world, name, to);
  return {};
}

/// Wraps `work`, so that an exception becomes its error.
auto guarded(auto work) {
  return [work](const auto&... arguments) { return attempt([&] { return work(arguments...); }); };
}

/// The same, for the functions that return a list of errors.
auto inspector(auto work) {
  return [work](const auto& subject) -> std::expected<json, Errors> {
    auto facts = guarded(work)(subject);
    if (!facts) return std::unexpected(Errors{facts.error()});
    return std::move(*facts);
  };
}

}  // namespace

FileKind world_kind() {
  return {.name = "world",
          .extensions = {".world", ".zip"},
          .max_bytes = largest_world,
          .inspect = inspector(inspect),
          .signature = WorldFile::signature,
          .claims_folder = holds_desktop_world,
          .inspect_at = inspector(inspect_at),
          .validate_at = validate,
          .create = guarded(create),
          .import_file = guarded(import_file),
          .exports = {{"world", guarded(as_world)}, {"zip", guarded(as_zip)}}};
}

}  // namespace parlor::voxel
