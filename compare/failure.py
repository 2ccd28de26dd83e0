"""The error that the command shows as it is."""


class Failure(Exception):
    pass
