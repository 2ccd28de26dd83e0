parley_tests(fault parley_pool)

foreach(subject accounts kills bad_databases default_database backup failover formats)
  parley_python_tests(faults.${subject} test_${subject}.py)
endforeach()
