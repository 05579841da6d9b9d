// For headers that only name the database, and so need not pay for compiling its library.

#pragma once

namespace SQLite {  // NOLINT(readability-identifier-naming): the library's name.
class Database;
}
