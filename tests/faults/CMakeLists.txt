parley_tests(fault parley_pool)

foreach(subject kills bad_databases backup failover formats)
  parley_python_tests(faults.${subject} test_${subject}.py)
endforeach()
