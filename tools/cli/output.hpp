// Printing JSON, errors and numbers, and writing images.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "os/files.hpp"

namespace hoshi::cli {

using Json = nlohmann::ordered_json;

/// Prints one line on stdout. Bytes that are not UTF-8 are replaced.
void print_json(const Json& value);

/// Prints one line on stderr.
void print_error(std::string_view message);

/// Throws if anything printed on stdout was lost.
void flush_output();

/// A command calls these before its work, for every output that it will write afterwards. Each
/// throws BadResult if the write would fail, and changes no file.
void check_output_file(const std::string& path, const detail::os::CanOverwrite& can_overwrite = {});
void check_svg_output(const std::string& path);
/// Makes a folder, and throws BadResult unless files can be written in it.
void check_output_folder(const std::string& folder);

/// Writes an image from to_svg(). It replaces an earlier one, and no other file. Throws BadResult.
void write_svg(const std::string& path, std::string_view svg);

/// Writes a number with commas, as in "2,000,000".
std::string grouped(std::uint64_t number);
/// Writes "1 shard", or "2,000 shards".
std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace hoshi::cli
