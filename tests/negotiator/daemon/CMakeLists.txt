parley_tests(daemon parley_daemon)

parley_python_tests(parleyd test_parleyd.py)
# `./dev sanitize thread` runs the tests that have this label.
set_directory_properties(PROPERTIES LABELS threads)
