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
#include "store/file_kinds.hpp"
#include "store/real_kind.hpp"

namespace parlor {

namespace {

bool open_browser(const ServeArguments& arguments, const std::string& link) {
  return (arguments.desktop && open_in_window(link)) || open_in_tab(link);
}

Exit reopen(const ServeArguments& arguments, const std::string& link) {
  fmt::print("Parlor is already running at {}\n", link);
  return open_browser(arguments, link) ? Exit::success
                                       : report_error("could not start a browser. Open " + link + " in one.");
}

void announce_start(const ServeArguments& arguments, const ServerLinks& links) {
  const bool is_node = !arguments.server.database.empty();
  // A permanent key must not end up in a service's journal.
  if (arguments.server.owner_key.empty()) {
    fmt::print("Parlor is running at {}\nThat link makes you its owner, so keep it to yourself.\n",
               links.owner);
  } else {
    fmt::print("Parlor is running at {}\nTo be its owner, add #owner= and your key to its address.\n",
               links.home);
  }
  if (links.shared) fmt::print("Friends can join at {}\n", *links.shared);
  if (!links.shared && !is_node) fmt::print("Only this computer can connect until you press Invite.\n");
  fmt::print("Press Ctrl+C to stop.\n");
  std::ignore = std::fflush(stdout);
  if (arguments.no_open || is_node || open_browser(arguments, links.owner)) return;
  report_error("could not start a browser; open the link yourself.");
  // On its own thread, since on Windows the dialog blocks until it is closed.
  if (arguments.desktop)
    std::thread(show_failure, "Parlor could not start a browser. Open " + links.owner + " in one.").detach();
}

Expected<std::unique_ptr<Store>> open_store(const ServeArguments& arguments,
                                            const std::filesystem::path& folder, const Games& games,
                                            Store::Sharing sharing) {
  const std::string& url = arguments.server.database;
  return url.empty() ? Store::open(folder, games, sharing) : Store::connect(url, folder);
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

Expected<std::filesystem::path> data_folder(const ServeArguments& arguments) {
  if (!arguments.data.empty()) return path_from_utf8(arguments.data);
  if (auto folder = user_data_folder()) return std::move(*folder);
  return std::unexpected(errors::no_home_folder());
}

Exit serve(const ServeArguments& arguments, const Games& games) {
  const auto folder = data_folder(arguments);
  if (!folder) return report_error(folder.error().text());
  const Log log(
      static_cast<Severity>(std::ranges::find(severity_names, arguments.log_level) - severity_names.begin()));
  const auto store = open_store(arguments, *folder, games, Store::Sharing::refused);
  if (!store) {
    const auto link = !arguments.no_open && arguments.server.database.empty() && Store::is_claimed(*folder)
                          ? AddressFile::follow(*folder)
                          : std::nullopt;
    return link ? reopen(arguments, *link) : report_error(store.error().text());
  }
  const AddressFile address_file((*store)->space().folder());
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
        fmt::format(
            "the latest changes in {} of the open worlds and games are lost: {} could not be written. {}",
            served->rooms_unsaved, (*store)->is_shared() ? "the database" : utf8_of(*folder),
            (*store)->is_shared() ? "Is it running?" : "Is its disk full?"),
        Exit::work_lost);
  }
  fmt::print("\nParlor has stopped.\n");
  return Exit::success;
}

Expected<void> add_document(const ServeArguments& arguments, const Game& game,
                            const DocumentAddition& addition, const Games& games) {
  const std::filesystem::path from = path_from_utf8(addition.file);
  if (std::filesystem::is_directory(from)) return std::unexpected(errors::is_a_folder());
  if (!std::filesystem::is_regular_file(from)) return std::unexpected(errors::no_such_file());
  const auto folder = data_folder(arguments);
  const auto opened = folder ? open_store(arguments, *folder, games, Store::Sharing::allowed)
                             : std::unexpected(folder.error());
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
  const Document wanted{.owner = profile->id,
                        .game = std::string(game.id()),
                        .kind = kind.name,
                        .name = tidy_text(checked->name, limits::title_length).value_or(""),
                        .file = random_id() + kind.extensions[0]};
  Transaction transaction(store.database());
  const Document added = checked->store(store.documents(), wanted);
  transaction.commit();
  for (const std::string remark :
       nlohmann::json::parse(added.facts).value("remarks", nlohmann::json::array()))
    fmt::print(stderr, "{}\n", remark);
  fmt::print("Added {:?} to the profile {:?} in {}. Its id is {}.\n", added.name, profile->name,
             store.is_shared() ? "the database" : utf8_of(*folder), added.id);
  return {};
}

}  // namespace parlor
