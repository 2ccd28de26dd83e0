#include "accounting/store/folder_owner.hpp"

#include <sys/fsuid.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace parley::accounting {

void create_for_folder_owner(const std::filesystem::path& path) {
  if (geteuid() != 0) return;
  std::error_code error;
  const auto file = std::filesystem::absolute(path, error);
  if (error || std::filesystem::exists(file, error)) return;
  struct stat status{};
  auto nearest = file.parent_path();
  while (stat(nearest.c_str(), &status) != 0 && nearest.has_relative_path()) nearest = nearest.parent_path();
  if (status.st_uid == 0) return;

  const mode_t former_mask = umask(S_IWGRP | S_IWOTH);
  const int former_group = setfsgid(status.st_gid);
  const int former_user = setfsuid(status.st_uid);
  std::filesystem::create_directories(file.parent_path(), error);
  mknod(file.c_str(), S_IFREG | 0644, 0);
  setfsuid(former_user);
  setfsgid(former_group);
  umask(former_mask);
}

void give_to_owner_of_folder(const std::filesystem::path& file) {
  if (geteuid() != 0) return;
  struct stat folder{};
  if (stat(std::filesystem::absolute(file).parent_path().c_str(), &folder) != 0 ||
      lchown(file.c_str(), folder.st_uid, folder.st_gid) != 0) {
    throw std::system_error{errno, std::generic_category(), "cannot set the owner of " + file.string()};
  }
}

}  // namespace parley::accounting
