def send_due() -> None:
    pass
