"""The shapes that papers have in XML. Each file has `ROOTS` and `rows(root)`."""

from xml.etree.ElementTree import Element


def texts(parent: Element, path: str) -> list[str]:
    """The text of each element at a path, with the text inside its markup."""
    return ["".join(element.itertext()).strip() for element in parent.iterfind(path)]


def text(parent: Element, path: str) -> str:
    """The first text at a path, or ""."""
    return next(filter(None, texts(parent, path)), "")
