# parley-compare without HTCondor. tests/live/test_compare.py runs it with the real negotiator.
parley_python_tests(compare test_parts.py)
