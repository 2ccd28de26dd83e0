parley_python_tests(command-line test_command_line.py)
