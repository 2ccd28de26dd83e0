add_subdirectory(match)
add_subdirectory(cycle)
add_subdirectory(cedar)
add_subdirectory(pool)
