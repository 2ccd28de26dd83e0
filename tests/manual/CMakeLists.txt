parley_python_tests(manual test_examples.py)
parley_python_tests(manual test_links.py)
