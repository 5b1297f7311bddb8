// The memory behind the slots, and the moving of people into and out of it.
#include "engine/simulation/slots.hpp"

#include <algorithm>
#include <type_traits>

namespace footfall::engine {
namespace {

using kernels::Intents;
using kernels::People;

// Velocities are read after the step that wrote them, so they at least have memory of their own.
constexpr int kOwnIntents = std::max(Intents::kColumns - People::kColumns, 2);
// People are added so many at a time, which bounds the host's memory.
constexpr std::size_t kAddedAtOnce = 1 << 16;

// `memory_of` gives that of each column, by its number.
template <typename Arrays, typename MemoryOf>
Arrays arrays_in(const MemoryOf& memory_of) {
  Arrays arrays{};
  int number = 0;
  arrays.for_each_column([&]<typename T>(const char* /*name*/, T*& column) {
    static_assert(sizeof(T) == sizeof(std::uint32_t));
    column = static_cast<T*>(static_cast<void*>(memory_of(number++)));
  });
  return arrays;
}

// People's columns on the host, one after another.
struct HostColumns {
  explicit HostColumns(std::size_t slots)
      : size(slots), bytes(slots * sizeof(kernels::PersonRow)) {}

  [[nodiscard]] std::byte* column(int number) {
    return bytes.data() + number * size * sizeof(std::uint32_t);
  }
  [[nodiscard]] People people() {
    return arrays_in<People>([&](int number) { return column(number); });
  }

  std::size_t size;
  std::vector<std::byte> bytes;
};

}  // namespace

Slots::Slots(kernels::Backend& backend)
    : backend_(&backend),
      people_(People::kColumns, Column(backend)),
      spare_(people_),
      own_intents_(kOwnIntents, Column(backend)),
      keys_(backend),
      sorted_keys_(backend),
      order_(backend),
      row_start_(backend) {}

People Slots::people() const {
  return arrays_in<People>([&](int number) { return people_[number].data(); });
}

Intents Slots::intents() const {
  return arrays_in<Intents>([&](int number) {
    const int own = number - (Intents::kColumns - kOwnIntents);
    return own < 0 ? spare_[number].data() : own_intents_[own].data();
  });
}

void Slots::sort(const kernels::SortingGrid& grid, std::int32_t inside) {
  backend_->run(kernels::SortPeople{grid, count, keys(), sorted_keys(), order(), row_start()});
  // Seldom, as a GPU must record its sort afresh for each count.
  if (inside < count - count / 16) count = inside;
  const People unsorted = people();
  std::swap(people_, spare_);
  backend_->run(kernels::Gather{count, order(), unsorted, people()});
}

void Slots::add_empty(std::size_t added) {
  for (Column& column : people_) column.assign_idle_zeros(added, count);
  keys_.assign_idle_zeros(added, count);
  extend(added);
}

void Slots::extend(std::size_t added) {
  for (Column& column : people_) column.reserve(count + added, count);
  keys_.reserve(count + added, count);
  for (std::vector<Column>* columns : {&spare_, &own_intents_}) {
    for (Column& column : *columns) column.assign_idle_zeros(added, count);
  }
  for (Column* column : {&sorted_keys_, &order_}) column->assign_idle_zeros(added, count);
  count += static_cast<std::int32_t>(added);
}

void Slots::add(std::size_t added, const std::function<Entry(std::size_t)>& person_at) {
  const std::size_t before = count;
  extend(added);
  for (std::size_t first = 0; first < added; first += kAddedAtOnce) {
    HostColumns columns(std::min(added - first, kAddedAtOnce));
    const People rows = columns.people();
    std::vector<std::uint32_t> new_keys(columns.size);
    for (std::uint32_t index = 0; index < columns.size; ++index) {
      const auto [row, key] = person_at(first + index);
      rows.set_row(index, row);
      new_keys[index] = key;
    }
    write(keys() + before + first, new_keys);
    for (int number = 0; number < People::kColumns; ++number) {
      backend_->upload(people_[number].data() + before + first, columns.column(number),
                       columns.size * sizeof(std::uint32_t));
    }
  }
}

std::vector<Slots::Entry> Slots::read_all() const {
  HostColumns columns(backend_->reads_host_memory() ? 0 : count);
  for (int number = 0; columns.size > 0 && number < People::kColumns; ++number) {
    backend_->download(columns.column(number), people_[number].data(),
                       count * sizeof(std::uint32_t));
  }
  const People rows = columns.size > 0 ? columns.people() : people();
  const auto all_keys = view(keys());
  std::vector<Entry> entries(count);
  for (int slot = 0; slot < count; ++slot) entries[slot] = {rows.row(slot), all_keys[slot]};
  return entries;
}

void Slots::retire() {
  Intents all = intents();
  const auto idle = [&](const char* /*name*/, void* column) {
    // The goal says who has no route.
    if (count > 0 && column != all.goal) backend_->zero_idle(column, count * sizeof(float));
  };
  all.for_each_column(idle);
  idle("", sorted_keys());
  idle("", order());
}

}  // namespace footfall::engine
