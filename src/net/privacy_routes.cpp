// Downloading and deleting all that the host keeps of a profile.

#include <fmt/format.h>

#include "engine/zip.hpp"
#include "host/log.hpp"
#include "net/document_storage.hpp"
#include "net/errors.hpp"
#include "net/forwarding.hpp"

namespace parlor {

namespace {

struct StoredFile {
  Document document;
  std::optional<FileKind> kind;
  LocalFile file;  ///< Unless it has `content`.
  Buffer content;
  Buffer picture;
};

struct PersonalData {
  json rows;
  std::vector<StoredFile> files;
  std::int64_t bytes = 0;
};

PersonalData gather_personal_data(Store& store, ProfileId profile, const Games& games) {
  PersonalData data{store.profiles().personal_data(profile)};
  Documents& documents = store.documents();
  data.rows["documents"] = json::array();
  for (const Document& document : documents.list(profile, "", "")) {
    data.rows["documents"].push_back(describe(document));
    data.bytes += document.bytes;
    StoredFile& stored = data.files.emplace_back(document, find_kind(games, document.game, document.kind));
    stored.picture = documents.picture(document);
    if (document.file.empty()) {
      stored.content = documents.content(document);
    } else {
      stored.file = documents.file_of(document);
    }
  }
  return data;
}

/// A file's name is its id, since a document's own may be anything. profile.json has both.
Expected<Response> zip_personal_data(const PersonalData& data, DiskSpace& space) {
  // Worlds are copied before they are packed.
  const auto zip = space.scratch_file_anywhere(2 * data.bytes);
  if (!zip) return no_space();
  const std::string rows = data.rows.dump(2, ' ', false, json::error_handler_t::replace);
  std::map<std::string, std::variant<Buffer, std::filesystem::path>> entries{
      {"profile.json", Buffer(rows.begin(), rows.end())}};
  for (const auto& [document, kind, file, content, picture] : data.files) {
    const std::string name = fmt::format("{}/{}", document.game, document.id);
    auto& entry = entries[name + (kind ? kind->extensions[0] : "." + document.kind)] = content;
    if (!picture.empty()) entries[name + ".jpg"] = picture;
    if (document.file.empty()) continue;
    entry = file.path;
    // A match may be changing a world, so that is only ever read through an export.
    if (!kind || kind->exports.empty()) continue;
    const std::filesystem::path copy = zip->path().parent_path() / document.id;
    if (const auto written = kind->exports[0].write(file.path, document.name, copy); !written)
      return std::unexpected(written.error());
    entry = copy;
  }
  zip_files(entries, zip->path());
  zip->mark_written();
  return Response{.type = "application/zip",
                  .file_name = "parlor-profile.zip",
                  .file = std::make_shared<FileBody>(zip->path(), zip)};
}

void get_export(const Call& call) {
  Host& host = call.site->host;
  if (!call.site->rate_limits.exports.spend(call.profile.id, host.loop().now()))
    return call.reply(over_rate(*call.request, refusals::export_rate(), limits::exports));
  call.ask_store<PersonalData>(
      [profile = call.profile.id, &games = host.games()](Store& store) {
        return gather_personal_data(store, profile, games);
      },
      [&space = host.store().space()](const Call& self, PersonalData data) {
        self.work_on_file<Response>(
            [data = std::make_shared<PersonalData>(std::move(data)), &space] {
              return zip_personal_data(*data, space);
            },
            [](const Call& asker, Response response) { asker.reply(std::move(response)); });
      });
}

void delete_profile(const Call& call, ProfileId id) {
  const auto from_store = [id](Store& store) {
    if (!store.profiles().find(id)) return no_such_profile();
    store.profiles().remove(id);
    log_event(Severity::info, "profile_deleted", {{"profile", std::to_underlying(id)}});
    return Call::json_response(json::object());
  };
  close_rooms(call, {.profile = id}, Dismissal::closed, Unsaved::discard,
              [id, from_store](const Call& closed) {
                // Only now, or their page would be back in its room before the profile had gone.
                closed.ask_store<Response>(from_store, [id](const Call& self, const Response& response) {
                  forget_profile(self, id, Erasure::yes, response);
                });
              });
}

void delete_own_profile(const Call& call) { delete_profile(call, call.profile.id); }

/// They are removed from their rooms, as the page of one who is only forgotten would come back as a newcomer.
void delete_named_profile(const Call& call) {
  const auto id = id_from<ProfileId>(call.names[0]);
  ask_every_node(*call.site, "expel", {{"profile", id}},
                 [=](const std::vector<json>& /*answers*/) { delete_profile(call, id); });
}

}  // namespace

constinit const RouteTable privacy_routes{
    {"GET", "/api/profile/export", Caller::banned_too, get_export, Body::json, Home::here},
    {"DELETE", "/api/profile", Caller::banned_too, delete_own_profile},
    {"DELETE", "/api/owner/profiles/*", Caller::owner, delete_named_profile},
};

}  // namespace parlor
