"""The ACL Anthology's collections. A volume gives the year and venue; its front matter is no paper."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from kg.sources.source import Row
from kg.sources.xml_shapes import text

ROOTS = ("collection", "volume")


def rows(root: Element) -> Iterator[Row]:
    for formula in root.iter("tex-math"):
        formula.text = f"${formula.text or ''}$"
    for volume in root.iter("volume"):
        for paper in volume.iterfind("paper"):
            address = text(paper, "url")
            is_id = address and "://" not in address
            yield {
                "id": address if is_id else text(paper, "bibkey"),
                "title": text(paper, "title"),
                "abstract": text(paper, "abstract"),
                "authors": [
                    {
                        "given": text(author, "first"),
                        "family": text(author, "last"),
                        "orcid": author.get("orcid"),
                    }
                    for author in paper.iterfind("author")
                ],
                "year": text(paper, "year") or text(volume, "meta/year"),
                "venue": text(volume, "meta/venue").upper() or text(volume, "meta/booktitle"),
                "url": f"https://aclanthology.org/{address}" if is_id else address,
                "doi": text(paper, "doi"),
                "code_urls": [code.get("url") for code in paper.iterfind("pwccode")],
                "proceedings": text(volume, "meta/booktitle"),
                "pages": text(paper, "pages"),
                "award": text(paper, "award"),
            }
