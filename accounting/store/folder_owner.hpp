#pragma once

#include <filesystem>

// A daemon writes as the owner of its folder, and a file of root's would lock it out. Both do nothing unless
// root calls them.
namespace parley::accounting {

/// Makes a missing file, and its folders, as the owner of the nearest folder that exists. What fails is left
/// for the opening to report.
void create_for_folder_owner(const std::filesystem::path& path);

void give_to_owner_of_folder(const std::filesystem::path& file);

}  // namespace parley::accounting
