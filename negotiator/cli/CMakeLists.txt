parley_library(cli parley_check parley_html parley_records parley_simulation)
target_link_libraries(parley_cli PRIVATE nlohmann_json::nlohmann_json)

add_executable(parley commands/main.cpp)
target_compile_definitions(parley PRIVATE PARLEY_VERSION="${PROJECT_VERSION}")
target_link_libraries(parley PRIVATE parley_cli)
install(TARGETS parley)
