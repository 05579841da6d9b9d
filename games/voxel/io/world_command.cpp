#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "engine/argument_checks.hpp"
#include "engine/file_bytes.hpp"
#include "engine/zip.hpp"
#include "voxel/errors.hpp"
#include "voxel/io/desktop_export.hpp"
#include "voxel/io/world_kind.hpp"
#include "voxel/io/world_name.hpp"
#include "voxel/io/world_transfer.hpp"
#include "voxel/io/world_writer.hpp"

namespace parlor::voxel {

namespace fs = std::filesystem;

namespace {

constexpr auto summary =
    "Add a block world to a data folder, or convert it from or to the desktop Cybrion's format";

void report(const std::vector<std::string>& remarks) {
  for (const std::string& remark : remarks) fmt::print(stderr, "{}\n", remark);
}

void import_folder(const fs::path& from, const fs::path& to) {
  if (!fs::is_directory(from) && !is_zip(read_bytes<Buffer>(from, 2).value_or(Buffer())))
    throw Exception(errors::not_a_folder());
  const nlohmann::json facts =
      import_world(DesktopWorld(desktop_folder(from), Budget::of_owner()), to, WorldWriter::any_size);
  report(facts.value("remarks", nlohmann::json::array()));
  fmt::print("Imported \"{}\" to {}. Chunks: {}.\n", facts["name"].get<std::string>(), utf8_of(to),
             facts["chunks"].get<std::int64_t>());
}

void export_file(const fs::path& from, const fs::path& to) {
  WorldReader world(from);
  const bool was_there = fs::is_directory(to) && fs::is_empty(to);
  if (!was_there) require_absent(to);
  std::error_code error;
  fs::create_directories(to / region_folder, error);
  if (error) throw Exception(errors::cannot_make_folder({.path = utf8_of(to), .cause = error.message()}));
  try {
    report(export_world(world, world.info().name, Budget::of_owner(), to));
  } catch (...) {
    fs::remove_all(was_there ? to / region_folder : to, error);
    throw;
  }
  const std::string name = desktop_name(world.info().name);
  fmt::print("Exported \"{}\" to {}.\n", name, utf8_of(to));
  if (utf8_of(fs::canonical(to).filename()) != name)
    fmt::print("The desktop Cybrion opens it only from a folder named \"{}\".\n", name);
}

std::expected<void, CommandFailure> run(std::span<const std::string> arguments,
                                        const CommandContext& context) {
  std::string from;
  std::string to;
  CLI::App app(summary, "parlor world");
  app.allow_windows_style_options(false);
  app.require_subcommand(1);
  DocumentAddition addition{.kind = "world"};
  CLI::App* adding =
      app.add_subcommand("add", "Store a world in a data folder, whether or not a host is running");
  adding->add_option("FILE", addition.file, "A .world, or a zip of a desktop world")
      ->required()
      ->type_name("");
  adding->add_option("--data", addition.data, "The data folder, if not the usual one")->type_name("DIR");
  adding->add_option("--config", addition.config, "A settings file that names the data folder")
      ->type_name("FILE");
  adding->add_option("--profile", addition.profile, "Whose it is to be, if not the owner's")
      ->type_name("ID")
      ->transform(as_whole_number<std::int64_t>(1, INT64_MAX));
  CLI::App* importing = app.add_subcommand("import", "Make a world file from a desktop world's folder");
  importing->add_option("DIR", from, "The folder that has world.jbt, or a zip of it")
      ->required()
      ->type_name("");
  importing->add_option("--to", to, "The file to make; it must not exist")->required()->type_name("FILE");
  importing->footer("It keeps the blocks, seed, player and inventory. The land round them is empty.");
  CLI::App* exporting = app.add_subcommand("export", "Make a desktop world's folder from a world file");
  exporting->add_option("FILE", from, "The world file")->required()->type_name("");
  exporting->add_option("--to", to, "The folder to make; it must be new or empty")
      ->required()
      ->type_name("DIR");
  exporting->footer(
      "It names the blocks that the desktop lacks or does not show. Home and the time of day are not kept.");
  for (CLI::App* command : {adding, importing, exporting}) {
    for (const char* name : {"FILE", "DIR", "--data", "--config", "--to"}) {
      if (CLI::Option* option = command->get_option_no_throw(name)) option->transform(as_path());
    }
  }

  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
    if (!*adding && to.empty()) throw CLI::RequiredError("--to");
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}", app.help());
    return {};
  } catch (const CLI::ParseError& error) {
    return std::unexpected(CommandFailure{fmt::format("{}; see `parlor world --help`", error.what()), true});
  }
  if (*adding) {
    const auto added = context.add_document(addition);
    if (added) return {};
    return std::unexpected(
        CommandFailure{fmt::format("cannot add {}: {}", addition.file, added.error().text())});
  }
  try {
    (*importing ? import_folder : export_file)(path_from_utf8(from), path_from_utf8(to));
    return {};
  } catch (const std::exception& failure) {
    return std::unexpected(CommandFailure{
        fmt::format("cannot {} {}: {}", *importing ? "import" : "export", from, error_of(failure).text())});
  }
}

}  // namespace

GameCommand world_command() { return {"world", summary, run}; }

}  // namespace parlor::voxel
