#include "tests/cuda_check/runtime/program.hpp"

#include <elf.h>
#include <link.h>

#include <algorithm>
#include <boost/core/demangle.hpp>
#include <cstdint>
#include <fstream>
#include <span>
#include <stdexcept>
#include <string_view>

namespace footfall::cuda_check {
namespace {

struct SymbolTable {
  std::vector<Elf64_Sym> symbols;
  std::vector<char> names;

  [[nodiscard]] const char* name(const Elf64_Sym& symbol) const { return &names[symbol.st_name]; }
};

template <class T>
std::vector<T> read_array(std::ifstream& file, std::size_t offset, std::size_t bytes) {
  std::vector<T> items(bytes / sizeof(T));
  file.seekg(static_cast<std::streamoff>(offset));
  file.read(reinterpret_cast<char*>(items.data()), static_cast<std::streamsize>(bytes));
  if (!file) throw std::runtime_error("the checking runtime cannot read its own program");
  return items;
}

SymbolTable read_symbol_table() {
  std::ifstream file("/proc/self/exe", std::ios::binary);
  const Elf64_Ehdr header = read_array<Elf64_Ehdr>(file, 0, sizeof(Elf64_Ehdr)).front();
  const auto sections =
      read_array<Elf64_Shdr>(file, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr));
  for (const Elf64_Shdr& section : sections) {
    if (section.sh_type != SHT_SYMTAB) continue;
    const Elf64_Shdr& names = sections[section.sh_link];
    return {read_array<Elf64_Sym>(file, section.sh_offset, section.sh_size),
            read_array<char>(file, names.sh_offset, names.sh_size)};
  }
  throw std::runtime_error("the checking runtime needs a program that has not been stripped");
}

const SymbolTable& symbol_table() {
  static const SymbolTable table = read_symbol_table();
  return table;
}

// The first object that the loader lists is the program itself.
dl_phdr_info loaded_program() {
  dl_phdr_info program{};
  dl_iterate_phdr(
      [](dl_phdr_info* info, std::size_t /*size*/, void* result) {
        *static_cast<dl_phdr_info*>(result) = *info;
        return 1;
      },
      &program);
  return program;
}

}  // namespace

std::vector<SharedVariable> shared_variables() {
  constexpr std::string_view kMangledTag = "B6shared";
  auto* const thread_storage = static_cast<std::byte*>(loaded_program().dlpi_tls_data);
  std::vector<SharedVariable> variables;
  for (const Elf64_Sym& symbol : symbol_table().symbols) {
    if (ELF64_ST_TYPE(symbol.st_info) != STT_TLS) continue;
    const char* const name = symbol_table().name(symbol);
    if (std::string_view(name).find(kMangledTag) == std::string_view::npos) continue;
    variables.push_back(
        {boost::core::demangle(name), thread_storage + symbol.st_value, symbol.st_size});
  }
  std::ranges::sort(variables, {}, &SharedVariable::memory);
  return variables;
}

bool is_constant(const void* address) {
  static const dl_phdr_info program = loaded_program();
  const std::size_t offset = offset_in_program(address);
  const std::span segments(program.dlpi_phdr, program.dlpi_phnum);
  return std::any_of(segments.begin(), segments.end(), [&](const Elf64_Phdr& segment) {
    return segment.p_type == PT_LOAD && (segment.p_flags & PF_W) == 0 &&
           offset - segment.p_vaddr < segment.p_memsz;
  });
}

std::string function_name(const void* code) {
  const std::size_t offset = offset_in_program(code);
  for (const Elf64_Sym& symbol : symbol_table().symbols) {
    if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && offset - symbol.st_value < symbol.st_size) {
      return boost::core::demangle(symbol_table().name(symbol));
    }
  }
  return "an unknown function";
}

std::size_t offset_in_program(const void* code) {
  static const std::uintptr_t load_address = loaded_program().dlpi_addr;
  return reinterpret_cast<std::uintptr_t>(code) - load_address;
}

}  // namespace footfall::cuda_check
