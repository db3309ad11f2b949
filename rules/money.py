MOST_DOLLARS = 999_999_999


def dollars(amount: int) -> str:
    return f"{'−' if amount < 0 else ''}${abs(amount):,}"
