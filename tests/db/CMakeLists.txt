add_test(NAME db-command COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_db_command.py)
set_tests_properties(db-command PROPERTIES ENVIRONMENT PARLEY_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
