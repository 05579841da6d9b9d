#pragma once

#include <cmath>

namespace parlor {

/// A point or a displacement; y grows downward. Only `+ - * / sqrt` are used, because those agree bit for
/// bit between the native build and WebAssembly.
struct Vec2 {
  float x = 0;
  float y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.y * k}; }
  friend constexpr Vec2 operator/(Vec2 a, float k) { return {a.x / k, a.y / k}; }
  constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
};

constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }
constexpr Vec2 lerp(Vec2 from, Vec2 to, float share) { return from + (to - from) * share; }
constexpr float length_squared(Vec2 v) { return dot(v, v); }
constexpr bool within(Vec2 a, Vec2 b, float reach) { return length_squared(a - b) <= reach * reach; }
inline float length(Vec2 v) { return std::sqrt(length_squared(v)); }
inline float distance(Vec2 a, Vec2 b) { return length(a - b); }

/// The vector of length 1 along `v`; +x if `v` is zero.
inline Vec2 unit(Vec2 v) {
  const float size = length(v);
  return size > 0 ? v / size : Vec2{1, 0};
}

/// Rounds down, without the library call that `std::floor` is on baseline x86-64.
constexpr int floor_to_int(float value) {
  const int cut = static_cast<int>(value);
  return cut - static_cast<int>(value < static_cast<float>(cut));
}

constexpr int round_to_int(float value) { return floor_to_int(value + 0.5F); }
constexpr int ceil_to_int(float value) { return -floor_to_int(-value); }

}  // namespace parlor
