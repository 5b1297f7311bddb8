#pragma once

#include <filesystem>
#include <string>
#include <vector>

// Readers for result files that share no code with the writers.
namespace footfall::test {

using Row = std::vector<std::string>;

// By RFC 4180, with the header as the first row.
std::vector<Row> read_csv(const std::filesystem::path& path);

std::vector<Row> query(const std::filesystem::path& database, const std::string& sql);

// Sorted, with hidden entries.
std::vector<std::string> list_folder(const std::filesystem::path& folder);

// The same without the files of a run's report, which must all be there.
std::vector<std::string> list_beside_report(const std::filesystem::path& folder);

}  // namespace footfall::test
