"""PubMed's XML, as E-utilities and the yearly baseline give it."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from kg.sources.source import Row
from kg.sources.xml_shapes import text, texts

ROOTS = ("PubmedArticleSet",)


def rows(root: Element) -> Iterator[Row]:
    for article in (*root.iterfind("PubmedArticle"), *root.iterfind("PubmedBookArticle")):
        pmid = text(article, "*/PMID")
        yield {
            "pmid": pmid,
            "title": (text(article, ".//ArticleTitle") or text(article, ".//BookTitle")).removesuffix("."),
            "abstract": [_section(part) for part in article.iterfind(".//Abstract/AbstractText")],
            "authors": [_author(author) for author in article.iterfind(".//AuthorList/Author")],
            "year": text(article, ".//PubDate/Year") or text(article, ".//PubDate/MedlineDate"),
            "venue": text(article, ".//Journal/Title"),
            "url": pmid and f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/",
            "doi": text(article, "*/ArticleIdList/ArticleId[@IdType='doi']")
            or text(article, ".//ELocationID[@EIdType='doi']"),
            "keywords": texts(article, ".//Keyword"),
            "mesh terms": texts(article, ".//MeshHeading/DescriptorName"),
        }


def _section(part: Element) -> str:
    return f"{part.get('Label')}: {text(part, '.')}" if part.get("Label") else text(part, ".")


def _author(author: Element) -> Row:
    return {
        "given": text(author, "ForeName"),
        "family": text(author, "LastName"),
        "literal": text(author, "CollectiveName"),
        "orcid": text(author, "Identifier[@Source='ORCID']"),
    }
