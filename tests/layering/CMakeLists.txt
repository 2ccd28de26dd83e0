parley_python_tests(layering test_layering.py)
