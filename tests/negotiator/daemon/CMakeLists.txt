parley_tests(daemon parley_daemon)

parley_python_tests(parleyd test_parleyd.py LABELS threads)
