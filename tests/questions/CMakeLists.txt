foreach(subject why why_properties whatif usage policies schedds grants)
  parley_python_tests(questions.${subject} test_${subject}.py)
endforeach()
