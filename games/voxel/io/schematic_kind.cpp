#include "voxel/io/schematic_kind.hpp"

#include <nlohmann/json.hpp>

#include "engine/error_json.hpp"
#include "engine/errors.hpp"
#include "engine/file_bytes.hpp"
#include "voxel/errors.hpp"
#include "voxel/io/data.hpp"
#include "voxel/io/schematic.hpp"
#include "voxel/io/schematic/formats.hpp"

namespace parlor::voxel {

namespace {

Expected<Schematic> schematic_in(std::string_view content) {
  return attempt([&]() -> Expected<Schematic> { return read_schematic(bytes_of(content)); });
}

Errors warnings_on(const Schematic& schematic) {
  Errors warnings = remarks_on(schematic);
  if (const auto refusal = paste_refusal(schematic.size, default_rules()))
    warnings.push_back(errors::cannot_be_pasted(*refusal));
  return warnings;
}

std::expected<nlohmann::json, Errors> inspect_schematic(std::string_view content) {
  const auto schematic = schematic_in(content);
  if (!schematic) return std::unexpected(Errors{schematic.error()});
  const auto [x, y, z] = schematic->size;
  nlohmann::json facts{{"size", {x, y, z}}, {"non_air_blocks", schematic->non_air_blocks}};
  if (!schematic->name.empty()) facts["name"] = schematic->name;
  if (const Errors remarks = warnings_on(*schematic); !remarks.empty()) put_errors(facts, "remarks", remarks);
  return facts;
}

Findings validate_schematic(const std::filesystem::path& path) {
  std::error_code unreadable;
  const std::uintmax_t size = std::filesystem::file_size(path, unreadable);
  // One byte past the limit is enough to have it refused.
  const auto content = read_bytes(path, std::min<std::uintmax_t>(size, Schematic::max_file_bytes + 1));
  if (unreadable || !content) return {.problems = {errors::unreadable()}};
  const auto schematic = schematic_in(*content);
  return schematic ? Findings{.warnings = warnings_on(*schematic)}
                   : Findings{.problems = {schematic.error()}};
}

/// A download has the kind's first extension, so that is what is stored. Minecraft's states are kept.
Expected<Buffer> as_schem(std::string_view upload) {
  const auto schematic = schematic_in(upload);
  if (!schematic) return std::unexpected(schematic.error());
  return schematic->is_gzipped_sponge ? Buffer(upload.begin(), upload.end()) : write_sponge(*schematic);
}

}  // namespace

FileKind schematic_kind() {
  // The last three are other formats as a rule. They are claimed so that the error can say what to do.
  return {.name = "schematic",
          .extensions = {".schem", ".litematic", ".schematic", ".nbt", ".mcstructure"},
          .max_bytes = Schematic::max_file_bytes,
          .inspect = inspect_schematic,
          .signature = nbt::gzip_magic,
          .validate_at = validate_schematic,
          .normalize = as_schem};
}

}  // namespace parlor::voxel
