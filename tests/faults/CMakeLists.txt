parley_tests(fault parley_pool)

foreach(subject kills bad_databases backup failover formats)
  add_test(NAME faults.${subject} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${subject}.py)
  set_tests_properties(faults.${subject} PROPERTIES ENVIRONMENT
    "PARLEY_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/negotiator/daemon:${PROJECT_SOURCE_DIR}/tests/web")
endforeach()
