"""Fitting a user's text into a label."""


def elided(text: str, longest: int) -> str:
    """Cut between words where that leaves enough, and always with a sign of the cut."""
    if len(text) <= longest:
        return text
    words = text[:longest].rpartition(" ")[0]
    return (words if len(words) > longest // 2 else text[: longest - 1]).rstrip(" ,") + "…"
