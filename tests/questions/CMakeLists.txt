foreach(subject why whatif usage policies)
  add_test(NAME questions.${subject} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${subject}.py)
  set_tests_properties(questions.${subject} PROPERTIES ENVIRONMENT PARLEY_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
