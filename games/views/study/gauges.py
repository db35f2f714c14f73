"""A mark on a line whose middle three fifths are the usual range: `study/gauge.html`."""


def gauge(value: float, low: float, high: float) -> str:
    """The mark's place in percent; as text, so that no locale puts a comma in it."""
    place = 20 + 60 * (value - low) / (high - low or 1)
    return f"{min(100, max(0, place)):.1f}"
