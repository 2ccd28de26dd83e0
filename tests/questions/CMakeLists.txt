foreach(subject why history whatif usage policies)
  parley_python_tests(questions.${subject} test_${subject}.py)
endforeach()
