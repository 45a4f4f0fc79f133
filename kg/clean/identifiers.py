"""DOIs, arXiv and OpenReview ids and code links, each in one spelling."""

import re
from urllib.parse import unquote

_DOI = re.compile(r"10\.\d{4,9}/[!-~]*[A-Za-z0-9)#/>_-]", re.ASCII)
_DOI_LINK = re.compile(
    r"(?:doi:\s*|(?:https?://)?[\w.-]*(?:doi\.org|dl\.acm\.org/doi(?:/abs|/pdf)?)/)?10\.", re.I
)
_ARXIV_NUMBER = r"(\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?!\d)"
_BARE_ARXIV = re.compile(_ARXIV_NUMBER, re.IGNORECASE)
_NAMED_ARXIV = re.compile(rf"arxiv(?:\.org/(?:abs|pdf|html)/|[:./] ?| ){_ARXIV_NUMBER}", re.IGNORECASE)
_OPENREVIEW = re.compile(r"openreview\.net/(?:forum|pdf|attachment)\?(?:[^\s#]*&)?id=([\w-]+)")
_ADDRESS = re.compile(
    r"""(?:https?://|(?<![\w./-])(?=(?:www\.)?git(?:hub|lab)\.com/))[^\s<>"“”{}|\\^`()\[\],;]+"""
)
_CODE_HOST = re.compile(
    r"https?://(?:www\.)?(?:git(?:hub|ee)\.com|gitlab\.[\w.-]+|bitbucket\.org|codeberg\.org|huggingface\.co"
    r"|anonymous\.4open\.science|sourceforge\.net|pypi\.org)/\w",
    re.IGNORECASE,
)
_CODE_WORD = re.compile(r"\b(?:codes?|codebase|implementations?|software|repository)\b(?:(?!\. ).)*$", re.I)
#: How far before a link the word "code" still speaks of it: about one clause.
CODE_WORD_REACH = 120


def normal_doi(doi: str, *links: str) -> str:
    """The DOI in lower case without a prefix, from its own field or else from a link or id that is one."""
    for text in (doi, *filter(_DOI_LINK.match, links)):
        while (decoded := re.sub(r"[\\{}]", "", unquote(text))) != text:
            text = decoded
        if match := _DOI.search(text):
            return match[0].lower()
    return ""


def normal_arxiv_id(arxiv_id: str, *mentions: str) -> str:
    """The arXiv id without its version, from its own field or else from text that names arXiv."""
    match = _BARE_ARXIV.match(arxiv_id.strip()) or _NAMED_ARXIV.search(" | ".join((arxiv_id, *mentions)))
    return re.sub(r"\.[a-z]{2}/", "/", match[1].lower()) if match else ""


def is_arxiv_id(text: str) -> bool:
    """Whether the text is an arXiv id and nothing else."""
    return bool(_BARE_ARXIV.fullmatch(text))


def normal_openreview_id(openreview_id: str, *links: str) -> str:
    """The OpenReview forum id, from its own field or else from a link."""
    if re.fullmatch(r"[\w-]+", openreview_id.strip()):
        return openreview_id.strip()
    match = _OPENREVIEW.search(" ".join((openreview_id, *links)))
    return match[1] if match else ""


def code_links(abstract: str) -> list[str]:
    """Links in an abstract that lead to a code host, or that the sentence calls code."""
    if "://" not in abstract and ".com/" not in abstract:
        return []
    links = []
    for match in _ADDRESS.finditer(abstract):
        address = match[0].rstrip(".:!?'’*/")
        address = address if "://" in match[0] else f"https://{address}"
        lead_in = abstract[max(0, match.start() - CODE_WORD_REACH) : match.start()]
        if _CODE_HOST.match(address) or ("." in address and _CODE_WORD.search(lead_in)):
            links.append(address)
    return links
