parley_library(pool parley_cycle parley_cedar)
target_link_libraries(parley_pool PRIVATE spdlog::spdlog)
