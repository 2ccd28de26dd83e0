parley_tests(fault parley_pool parley_process)

foreach(subject accounts kills bad_databases default_database backup failover formats match_log)
  parley_python_tests(faults.${subject} test_${subject}.py)
endforeach()
