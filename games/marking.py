"""Marks text for the translation catalogues in code that must import without Django."""


def gettext_noop(text: str) -> str:
    return text
