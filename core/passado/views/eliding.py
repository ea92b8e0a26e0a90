"""Fitting a user's text into a label."""


def elided(text: str, longest: int) -> str:
    """Returns text cut to a length with an ellipsis, between words if that leaves enough."""
    if len(text) <= longest:
        return text
    words = text[:longest].rpartition(" ")[0]
    return (words if len(words) > longest // 2 else text[: longest - 1]).rstrip(" ,") + "…"
