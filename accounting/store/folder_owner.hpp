#pragma once

#include <filesystem>

// The daemon runs as the owner of the database's folder, and could not write a file that root owns.
// These functions do nothing unless root calls them.
namespace parley::accounting {

/// Makes a missing file, and its folders, as the owner of the nearest folder that exists. A failure is
/// ignored, since opening the file then reports it.
void create_for_folder_owner(const std::filesystem::path& path);

/// Throws std::system_error.
void give_to_owner_of_folder(const std::filesystem::path& file);

}  // namespace parley::accounting
