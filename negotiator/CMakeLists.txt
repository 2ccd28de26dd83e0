add_subdirectory(match)
