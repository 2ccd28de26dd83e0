foreach(subject why why_properties history whatif usage policies schedds grants partitions partition_properties recipes)
  parley_python_tests(questions.${subject} test_${subject}.py)
endforeach()
