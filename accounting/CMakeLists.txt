parley_library(accounting parley_config)
target_link_libraries(parley_accounting PRIVATE SQLiteCpp SQLite::SQLite3)
