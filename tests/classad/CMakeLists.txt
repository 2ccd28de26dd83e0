parley_tests(classad parley_classad)
