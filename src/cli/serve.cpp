// The commands that work on a data folder.

#include <fmt/format.h>

#include <cstdio>
#include <nlohmann/json.hpp>
#include <thread>
#include <tuple>

#include "cli/address_file.hpp"
#include "cli/commands.hpp"
#include "cli/desktop.hpp"
#include "cli/errors.hpp"
#include "engine/errors.hpp"
#include "engine/nickname.hpp"
#include "host/log.hpp"
#include "host/secrets.hpp"
#include "host/text.hpp"
#include "store/backup.hpp"
#include "store/file_kinds.hpp"
#include "store/real_kind.hpp"

namespace parlor {

namespace {

Expected<std::filesystem::path> data_folder(const ServeArguments& arguments) {
  if (!arguments.data.empty()) return path_from_utf8(arguments.data);
  if (auto folder = user_data_folder()) return std::move(*folder);
  return std::unexpected(errors::no_home_folder());
}

bool open_browser(const ServeArguments& arguments, const std::string& link) {
  return (arguments.desktop && open_in_window(link)) || open_in_tab(link);
}

Exit reopen(const ServeArguments& arguments, const std::string& link) {
  fmt::print("Parlor is already running at {}\n", link);
  return open_browser(arguments, link) ? Exit::success
                                       : report_error("could not start a browser. Open " + link + " in one.");
}

void announce_start(const ServeArguments& arguments, const ServerLinks& links) {
  // A permanent key must not end up in a service's journal.
  if (arguments.server.owner_key.empty()) {
    fmt::print("Parlor is running at {}\nThat link makes you its owner, so keep it to yourself.\n",
               links.owner);
  } else {
    fmt::print("Parlor is running at {}\nTo be its owner, add #owner= and your key to its address.\n",
               links.home);
  }
  if (links.shared) fmt::print("Friends can join at {}\n", *links.shared);
  if (!links.shared) fmt::print("Only this computer can connect until you press Invite.\n");
  fmt::print("Press Ctrl+C to stop.\n");
  std::ignore = std::fflush(stdout);
  if (arguments.no_open || open_browser(arguments, links.owner)) return;
  report_error("could not start a browser; open the link yourself.");
  // On its own thread, since on Windows the dialog blocks until it is closed.
  if (arguments.desktop)
    std::thread(show_failure, "Parlor could not start a browser. Open " + links.owner + " in one.").detach();
}

/// A folder that has never had an owner's profile gets one, which the owner's link then opens.
Expected<Profile> recipient_in(Profiles& profiles, std::optional<std::int64_t> named) {
  if (const auto profile = named ? profiles.find(ProfileId{*named}) : profiles.owner()) return *profile;
  if (!named && !profiles.owner_undecided()) {
    Random random(random_seed());
    Profile owner = profiles.add(nickname(random));
    profiles.set_owner(owner.id);
    return owner;
  }
  constexpr int max_listed = 20;
  std::string listed;
  for (const Account& account : profiles.accounts(max_listed)) {
    listed += fmt::format("\n  {}  {:?}, with {} documents", std::to_underlying(account.profile.id),
                          account.profile.name, account.usage.documents);
  }
  return std::unexpected(named ? errors::no_such_recipient(listed) : errors::owner_undecided(listed));
}

}  // namespace

Exit serve(const ServeArguments& arguments, const Games& games) {
  const auto folder = data_folder(arguments);
  if (!folder) return report_error(folder.error().text());
  const Log log(
      static_cast<Severity>(std::ranges::find(severity_names, arguments.log_level) - severity_names.begin()));
  const auto store = Store::open(*folder, games);
  if (!store) {
    const auto link =
        !arguments.no_open && Store::is_claimed(*folder) ? AddressFile::follow(*folder) : std::nullopt;
    return link ? reopen(arguments, *link) : report_error(store.error().text());
  }
  const AddressFile address_file(*folder);
  const auto on_ready = [&](const ServerLinks& links) {
    // Store the owner's key only if it is temporary, and this run passed it to a browser.
    address_file.point_to(arguments.no_open || !arguments.server.owner_key.empty() ? links.home
                                                                                   : links.owner);
    announce_start(arguments, links);
  };

  const auto served = run_server(arguments.server, **store, games, embedded_web_client(), on_ready);
  if (!served) return report_error(served.error().text());
  if (served->rooms_unsaved > 0) {
    return report_error(
        fmt::format("the latest changes in {} of the open worlds and games are lost: {} could not be "
                    "written. Is its disk full?",
                    served->rooms_unsaved, utf8_of(*folder)),
        Exit::work_lost);
  }
  fmt::print("\nParlor has stopped.\n");
  return Exit::success;
}

Exit backup(const ServeArguments& arguments, const std::string& target, const Games& games) {
  const auto folder = data_folder(arguments);
  const auto copied =
      folder ? back_up(*folder, path_from_utf8(target), games) : std::unexpected(folder.error());
  if (!copied) return report_error(copied.error().text());
  fmt::print("Copied {} to {}. Documents: {}.\n", utf8_of(*folder), target, copied->documents);
  if (copied->problems.empty()) return Exit::success;
  for (const Error& one : copied->problems) report_error(one.text());
  return report_error(fmt::format("the backup is not whole. Missing or damaged: {}. All the rest is in it.",
                                  copied->problems.size()));
}

Expected<void> add_document(const ServeArguments& arguments, const Game& game,
                            const DocumentAddition& addition, const Games& games) {
  const std::filesystem::path from = path_from_utf8(addition.file);
  if (std::filesystem::is_directory(from)) return std::unexpected(errors::is_a_folder());
  if (!std::filesystem::is_regular_file(from)) return std::unexpected(errors::no_such_file());
  const auto folder = data_folder(arguments);
  const auto opened =
      folder ? Store::open(*folder, games, Store::Sharing::allowed) : std::unexpected(folder.error());
  if (!opened) return std::unexpected(opened.error());
  Store& store = **opened;
  const auto profile = recipient_in(store.profiles(), addition.profile);
  if (!profile) return std::unexpected(profile.error());

  const FileKind kind = find_kind(games, game.id(), addition.kind).value();
  const std::int64_t max_bytes = store.space().available();
  const auto copy = store.space().scratch_file(static_cast<std::int64_t>(std::filesystem::file_size(from)));
  if (!copy) return std::unexpected(errors::data_folder_full());
  const auto checked = check_file(kind, from, copy, Trust::owner, max_bytes);
  if (!checked) return std::unexpected(other_kind(games, kind, sample_of(from)).value_or(checked.error()));
  const Document added =
      checked->store(store.documents(), {.owner = profile->id,
                                         .game = std::string(game.id()),
                                         .kind = kind.name,
                                         .name = tidy_text(checked->name, limits::title_length).value_or(""),
                                         .file = random_id() + kind.extensions[0]});
  for (const std::string remark :
       nlohmann::json::parse(added.facts).value("remarks", nlohmann::json::array()))
    fmt::print(stderr, "{}\n", remark);
  fmt::print("Added {:?} to the profile {:?} in {}. Its id is {}.\n", added.name, profile->name,
             utf8_of(*folder), added.id);
  return {};
}

}  // namespace parlor
