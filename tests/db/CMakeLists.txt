parley_python_tests(db-command test_db_command.py)
