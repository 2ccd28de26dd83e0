foreach(subject why why_properties history whatif usage policies schedds grants partitions partition_properties recipes
  simulate simulate_inputs simulate_properties)
  parley_python_tests(questions.${subject} test_${subject}.py)
endforeach()
