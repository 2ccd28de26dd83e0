parley_tests(cycle parley_pool)
