parley_library(process parley_classad)
target_link_libraries(parley_process PRIVATE nlohmann_json::nlohmann_json spdlog::spdlog)
