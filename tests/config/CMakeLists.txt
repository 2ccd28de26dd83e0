parley_tests(config parley_config)
