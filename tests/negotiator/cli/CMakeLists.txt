parley_tests(cli parley_cli nlohmann_json::nlohmann_json)
