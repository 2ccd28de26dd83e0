parley_tests(cedar parley_cedar)
