# parleyd in real HTCondor pools. Every test starts a pool of its own, so any of them may run at once.
set(tools ${PROJECT_SOURCE_DIR}/tests/tools)

function(live_test name)
  add_test(NAME live.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/with-htcondor python3 -B ${ARGN})
  set_tests_properties(live.${name} PROPERTIES
    LABELS live
    TIMEOUT 600
    SKIP_RETURN_CODE 77
    SKIP_REGULAR_EXPRESSION "OK \\(skipped="
    ENVIRONMENT "PARLEY_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};PYTHONPATH=${tools}/lib")
endfunction()

foreach(case open quota userprio fs restart idtokens denied master)
  live_test(check-pool.${case} ${tools}/check-pool $<TARGET_FILE:parleyd> ${case})
endforeach()

file(GLOB modules CONFIGURE_DEPENDS test_*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${modules})
foreach(module ${modules})
  file(STRINGS ${module} cases REGEX "^    def test_")
  list(TRANSFORM cases REPLACE ".*def test_([a-z0-9_]+).*" "\\1")
  foreach(case ${cases})
    live_test(${case} ${module} -k "*.test_${case}")
  endforeach()
endforeach()
