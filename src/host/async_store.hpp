#pragma once

#include <exception>
#include <functional>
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

/// The store, as the loop uses it: every query runs on the disk thread, and answers through a callback.
class AsyncStore {
 public:
  template <class T>
  using Then = std::function<void(Expected<T>)>;

  AsyncStore(Loop& loop, Store& store) : loop_(loop), store_(store) {}

  template <class T>
  void ask(std::function<T(Store&)> query, Then<T> then) {
    loop_.offload(
        Loop::Pool::disk,
        [&store = store_, query = std::move(query), then = std::move(then)]() mutable -> Loop::Callback {
          auto answer = [&]() -> Expected<T> {
            try {
              store.space().make_room(DiskSpace::Need::any_write);
              return query(store);
            } catch (const std::exception& failure) {
              return std::unexpected(report(store, failure));
            }
          }();
          // Moved, so that whatever the callback owns is destroyed on the loop.
          return [then = std::move(then), answer = std::move(answer)]() mutable { then(std::move(answer)); };
        });
  }

  /// For work that nobody waits for. A failure is logged.
  void tell(std::function<void(Store&)> work);

  void find_visitor(std::string_view token, std::string address, Then<std::optional<Visitor>> then);

  // Any thread may use these.
  DiskSpace& space() { return store_.space(); }
  std::filesystem::path path_of(const std::string& file) { return store_.documents().path_of(file); }
  [[nodiscard]] const std::string& host_id() const { return store_.id(); }

 private:
  static Error report(Store& store, const std::exception& failure);

  Loop& loop_;
  Store& store_;
};

}  // namespace parlor
