"""Reads SQLite's write-ahead log, as https://www.sqlite.org/fileformat.html describes it."""

import struct

HEADER = struct.Struct(">8xI4x8s8x")  # The size of a page, and the salt.
FRAME_HEADER = struct.Struct(">4xI8s8x")  # The database's size if the frame commits, else 0; and the salt.


def log_of(database):
    return database.with_name(f"{database.name}-wal")


def uncommitted_pages(database):
    """How many pages an unfinished transaction has written. Ask before anything opens the database again."""
    log = log_of(database).read_bytes() if log_of(database).exists() else b""
    if len(log) < HEADER.size:
        return 0
    page_size, salt = HEADER.unpack_from(log)
    frame_size = FRAME_HEADER.size + page_size
    pages = 0
    for start in range(HEADER.size, len(log) - frame_size + 1, frame_size):
        commits, frame_salt = FRAME_HEADER.unpack_from(log, start)
        if frame_salt != salt:  # The rest is left from before the log was last started over.
            break
        pages = 0 if commits else pages + 1
    return pages
