find_package(GTest REQUIRED)
include(GoogleTest)

# `./dev sanitize thread` runs the GoogleTest cases that have Thread in their name, and the Python tests that
# have the label `threads`. This target builds only what those need.
add_custom_target(thread_tests)
add_dependencies(thread_tests parley parleyd)

# parley_tests(NAME LIBRARY...): the GoogleTest sources of the current folder, as the program NAME_tests.
# Each case is a test of its own, and one that calls GTEST_SKIP shows as skipped.
function(parley_tests name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  compile_as_one(${name}_tests ${sources})
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  # Tests spend their time in the libraries; optimising their own code only slows the build. A sanitizer has
  # less to instrument after -Og.
  target_compile_options(${name}_tests PRIVATE $<IF:$<CONFIG:Sanitized>,-Og,-O0>)
  target_compile_definitions(${name}_tests PRIVATE PARLEY_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
  target_link_libraries(${name}_tests PRIVATE GTest::gmock_main ${ARGN})
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST)
  foreach(source ${sources})
    file(STRINGS ${source} cases_with_threads REGEX "^TEST.*Thread")
    if(cases_with_threads)
      add_dependencies(thread_tests ${name}_tests)
    endif()
  endforeach()
endfunction()

# parley_python_tests(NAME FILE [LAUNCHER PROGRAM] [LABELS LABEL...] [ENVIRONMENT VARIABLE=VALUE...]
#                     [PROPERTIES PROPERTY VALUE...])
# Each method test_CASE of the unittest file becomes the test NAME.CASE. A case that skips then shows as
# skipped, and does not hide the results of the others. Tests with the label `browser` run with Debian's Python,
# which has selenium.
function(parley_python_tests name file)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" LAUNCHER "LABELS;ENVIRONMENT;PROPERTIES")
  cmake_path(GET file STEM module)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(STRINGS ${file} cases REGEX "^ +def test")
  if(NOT cases)
    message(FATAL_ERROR "${file} has no test")
  endif()
  list(TRANSFORM cases REPLACE "^ +def ([A-Za-z0-9_]+).*" "\\1")

  set(tests ${PROJECT_SOURCE_DIR}/tests)
  set(imports ${CMAKE_CURRENT_SOURCE_DIR}:${tests}/tools/lib:${tests}/negotiator/daemon:${tests}/web)
  string(APPEND imports :${PROJECT_SOURCE_DIR}/compare)
  set(environment PARLEY_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} PYTHONPATH=${imports} ${arg_ENVIRONMENT})
  set(python python3)
  if(browser IN_LIST arg_LABELS)
    set(python /usr/bin/python3)
  endif()
  foreach(method ${cases})
    string(REGEX REPLACE "^test_?" "${name}." test ${method})
    add_test(NAME ${test} COMMAND ${arg_LAUNCHER} ${python} -B -m unittest ${module} -k "*.${method}")
    set_tests_properties(${test} PROPERTIES
      ENVIRONMENT "${environment}"
      LABELS "${arg_LABELS}"
      SKIP_REGULAR_EXPRESSION "\nOK \\(skipped="
      FAIL_REGULAR_EXPRESSION "\nRan 0 tests"
      ${arg_PROPERTIES})
  endforeach()
endfunction()
