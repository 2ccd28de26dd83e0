foreach(subject why whatif usage policies schedds)
  parley_python_tests(questions.${subject} test_${subject}.py)
endforeach()
