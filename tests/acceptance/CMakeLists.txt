# The parley command against answers recorded from HTCondor; tests/data/README.md describes them.
set(tools ${PROJECT_SOURCE_DIR}/tests/tools)

foreach(part classad ads config)
  add_test(NAME conformance.${part} COMMAND ${tools}/check-conformance $<TARGET_FILE:parley> ${part})
endforeach()
add_test(NAME scenarios COMMAND ${tools}/check-scenarios $<TARGET_FILE:parley>)
add_test(NAME large-pools COMMAND ${tools}/check-large $<TARGET_FILE:parley>)
add_test(NAME policies COMMAND ${tools}/check-policies $<TARGET_FILE:parley>)
parley_python_tests(recorded-data test_recorded_data.py)
