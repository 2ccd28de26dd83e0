parley_tests(accounting parley_accounting SQLiteCpp SQLite::SQLite3)
