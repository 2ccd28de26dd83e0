parley_tests(match parley_match)
