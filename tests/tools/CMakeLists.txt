parley_python_tests(tools.ports test_ports.py)
