"""Exit statuses."""

PASSED, FAILED, CANNOT_RUN, INTERRUPTED = 0, 1, 2, 130


def status_of(*, failed: bool, interrupted: bool = False) -> int:
    return INTERRUPTED if interrupted else FAILED if failed else PASSED
