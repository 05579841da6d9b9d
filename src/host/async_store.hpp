#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>

#include "host/loop.hpp"
#include "store/store.hpp"

namespace parlor {

/// Makes a token that signs in to the profile.
std::string issue_token(Store& store, ProfileId profile);

/// Whose token a request or a socket has, and where it comes from.
struct Visitor {
  Profile profile;
  std::string address;  ///< Empty if it is not known.
  Restrictions restrictions;
};

/// The store, as the loop uses it: every query runs on the disk thread, and answers through a callback. On
/// a node each is one `Database::run_unit`, so it may be run more than once.
class AsyncStore {
 public:
  template <class T>
  using Then = std::function<void(Expected<T>)>;

  AsyncStore(Loop& loop, Store& store, Fence fence = no_fence) : loop_(loop), store_(store), fence_(fence) {}

  template <class T>
  void ask(std::function<T(Store&)> query, Then<T> then) {
    loop_.offload(Loop::Pool::disk,
                  [&store = store_, fence = fence_, query = std::move(query),
                   then = std::move(then)]() mutable -> Loop::Callback {
                    auto answer = [&]() -> Expected<T> {
                      try {
                        store.space().make_room(DiskSpace::Need::any_write);
                        std::optional<T> result;
                        store.database().run_unit(fence, [&] { result.emplace(query(store)); });
                        return Expected<T>(std::in_place, std::move(result).value());
                      } catch (const std::exception& failure) {
                        return std::unexpected(report(store, failure));
                      }
                    }();
                    // Moved, so that whatever the callback owns is destroyed on the loop.
                    return [then = std::move(then), answer = std::move(answer)]() mutable {
                      then(std::move(answer));
                    };
                  });
  }

  /// For work that nobody waits for. A failure is logged.
  void tell(std::function<void(Store&)> work);

  /// Calls it once all that has been asked so far is done.
  void after_writes(const Loop::Callback& then) {
    loop_.offload(Loop::Pool::disk, [then] { return then; });
  }

  void find_visitor(std::string_view token, std::string address, Then<std::optional<Visitor>> then);

  // Any thread may use these.
  DiskSpace& space() { return store_.space(); }
  std::shared_ptr<EditedFile> edit(const std::string& file) { return store_.files().edit(file); }
  [[nodiscard]] bool is_shared() const { return store_.is_shared(); }
  /// For its database to come back.
  [[nodiscard]] bool is_waiting() const { return store_.database().is_waiting(); }
  [[nodiscard]] const std::string& host_id() const { return store_.id(); }

 private:
  static Error report(Store& store, const std::exception& failure);

  Loop& loop_;
  Store& store_;
  Fence fence_;
};

}  // namespace parlor
