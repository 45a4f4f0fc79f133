"""EndNote's XML, which Mendeley and Zotero write too."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from kg.sources.source import Row
from kg.sources.xml_shapes import text, texts

ROOTS = ("xml", "records")


def rows(root: Element) -> Iterator[Row]:
    for record in root.iterfind(".//record[titles]"):
        yield {
            "id": text(record, "rec-number"),
            "title": text(record, "titles/title"),
            "abstract": text(record, "abstract"),
            "authors": texts(record, "contributors/authors/author"),
            "year": text(record, "dates/year") or text(record, "dates/pub-dates/date"),
            "venue": text(record, "titles/secondary-title") or text(record, "periodical/full-title"),
            "url": text(record, "urls/related-urls/url") or text(record, "urls/web-urls/url"),
            "doi": text(record, "electronic-resource-num"),
            "keywords": texts(record, "keywords/keyword"),
            "label": text(record, "label"),
        }
