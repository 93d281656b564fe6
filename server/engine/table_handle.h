// The one way in which the engine holds a table.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <variant>

#include "server/games/boxes/table/table.h"
#include "server/games/pegs/table/table.h"
#include "server/games/pegs/table/win_table.h"

namespace pegbox::engine {

// A shared pointer to a table of either game, which may be null. The last handle destroys the
// table.
class TableHandle {
 public:
  TableHandle() = default;
  template <typename Table>
  explicit TableHandle(std::shared_ptr<const Table> table) : table_(std::move(table)) {}

  // Null for a null handle. Throws std::bad_variant_access if the table is of another kind.
  template <typename Table>
  const Table* As() const {
    return *this ? std::get<std::shared_ptr<const Table>>(table_).get() : nullptr;
  }

  // How many handles share the table; 0 for a null one.
  long use_count() const {
    return std::visit([](const auto& table) { return table.use_count(); }, table_);
  }
  explicit operator bool() const { return *this != nullptr; }
  bool operator==(std::nullptr_t) const {
    return std::visit([](const auto& table) { return table == nullptr; }, table_);
  }

 private:
  std::variant<std::shared_ptr<const boxes::Table>, std::shared_ptr<const pegs::Table>,
               std::shared_ptr<const pegs::WinTable>>
      table_;
};

}  // namespace pegbox::engine
