def keep_backing_up() -> None:
    pass
