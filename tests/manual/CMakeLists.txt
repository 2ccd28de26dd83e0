parley_python_tests(manual test_examples.py)
