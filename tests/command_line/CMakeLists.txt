add_test(NAME command-line COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_command_line.py)
set_tests_properties(command-line PROPERTIES ENVIRONMENT PARLEY_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
