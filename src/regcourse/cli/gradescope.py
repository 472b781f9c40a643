"""`regcourse gradescope`."""


def gradescope() -> None:
    raise NotImplementedError
