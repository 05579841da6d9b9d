// The limits that docs/hosting.md states.

#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "host/allowance.hpp"

namespace parlor::limits {

using namespace std::chrono_literals;

constexpr std::size_t rooms = 200;
constexpr std::size_t message_bytes = 2048;
constexpr std::size_t request_body_bytes = 4096;
constexpr std::size_t name_length = 20;
constexpr std::size_t title_length = 60;
constexpr std::size_t chat_length = 200;

constexpr std::int64_t megabyte = 1 << 20;
constexpr std::size_t upload_bytes = 64 * megabyte;
constexpr std::size_t picture_bytes = std::size_t{100} * 1024;
/// For each profile.
constexpr std::int64_t kept_documents = 500;
constexpr std::int64_t kept_bytes = 500 * megabyte;
/// For all the recordings that nobody keeps.
constexpr std::int64_t recording_bytes = 250 * megabyte;

/// The burst covers the messages that pile up while a line stalls.
constexpr Rate messages{.per_second = 120, .burst = 300};
constexpr Rate room_requests{.per_second = 10, .burst = 40};
constexpr Rate chat{.per_second = 0.5, .burst = 5};
constexpr Rate password_tries{.per_second = 0.5, .burst = 10};

constexpr auto seat_held = 60s;
constexpr auto empty_room_kept = 10min;
constexpr auto silence = 20s;
constexpr auto ping_interval = 1s;

}  // namespace parlor::limits
