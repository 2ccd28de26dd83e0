parley_tests(accounting parley_accounting parley_cli nlohmann_json::nlohmann_json SQLiteCpp SQLite::SQLite3)
