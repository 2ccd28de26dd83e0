parley_python_tests(check test_check.py)
