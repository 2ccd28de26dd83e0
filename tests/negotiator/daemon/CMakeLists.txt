parley_tests(daemon parley_daemon)

add_test(NAME parleyd COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_parleyd.py)
set_tests_properties(parleyd PROPERTIES ENVIRONMENT PARLEY_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
