parley_library(process parley_classad)
target_link_libraries(parley_process PRIVATE spdlog::spdlog)
