add_subdirectory(match)
add_subdirectory(cycle)
