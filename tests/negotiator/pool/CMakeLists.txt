parley_tests(pool parley_pool)
