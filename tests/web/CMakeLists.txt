foreach(name routes browser metrics)
  add_test(NAME web.${name} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(web.${name} PROPERTIES ENVIRONMENT
    "PARLEY_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/negotiator/daemon:${PROJECT_SOURCE_DIR}/tests/tools/lib")
endforeach()
set_property(TEST web.metrics APPEND PROPERTY ENVIRONMENT PROMETHEUS_BIN=${PROJECT_BINARY_DIR}/prometheus/usr/bin)
