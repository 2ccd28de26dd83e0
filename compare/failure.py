"""The errors that the command shows as they are."""


class Failure(Exception):
    pass


class OutOfTime(Failure):
    pass
