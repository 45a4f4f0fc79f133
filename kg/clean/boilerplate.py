"""What publishers and databases put in the abstract's place, before it or after it."""

import re

#: A rights notice starts within this many characters of the end. The longest seen, a licence, has 520.
MAX_NOTICE_LENGTH = 700

_PLACEHOLDER = re.compile(
    r"\W*(?:no abstract(?: is| was)?(?: available| provided| found| given)?(?: for this \w+)?"
    r"|(?:an )?abstract(?: is)?(?: not available| unavailable| not provided| not found| missing)?"
    r"|(?:this (?:article|paper) )?(?:has no|does not have an|without) abstract"
    r"|not available|unavailable|unknown|n/?a|n\.a|nan|none|null|tb[ad]|)\W*",
    re.IGNORECASE,
)
# "Abstract reasoning is" and "Abstract Meaning Representation" begin with a real word.
_LABEL = re.compile(
    r"(?:(?i:abstract|summary)\s*(?:[:.—–]|-\s)\s*|(?:ABSTRACT|A B S T R A C T)\s+(?=[A-Z][a-z ])"
    r"|Abstract(?=[A-Z][a-z ])"
    r"|Abstract\s+(?=(?:A|An|The|We|Our|In|This|These|To|For|As|With|While|Although|Despite)\s"
    r"|(?:Background|Objectives?|Purpose|Motivation|Introduction|Aims?)\b|[A-Z][\w-]*,? [a-z$]))"
)
_NOTICE = re.compile(
    r"(?:Crown )?(?:Copyright:? ?)?\(?[©ⓒⒸ]"
    r"|(?:Crown )?(?:Copyright:? ?(?:\([cC]\) ?)?|\([cC]\) ?)(?:19|20)\d\d\b"
    r"|Copyright:? ?\([cC]\)|\([cC]\) The Authors?\b"
    r"|\(Psyc(?:INFO|Info) Database Record"
    r"|(?:This article is protected by copyright\. )?All [Rr]ights [Rr]eserved\.?$"
    r"|Published by Elsevier"
)
_HINTS = ("©", "ⓒ", "Ⓒ", "opyright", "(c)", "(C)", "eserved", "Database Record", "Elsevier")
# Springer and Scopus also put the notice first: "© 2019 Elsevier B.V. We study".
_LEADING_NOTICE = re.compile(
    r"(?:Copyright:? ?)?© ?.{0,200}?(?:All rights reserved|IEEE|Ltd|B\.V|Inc|GmbH|Authors?|Author\(s\)"
    r"|et al|Nature|Society|Machinery|ACM|Switzerland|AG|LLC|Group)"
    r"(?:\.\s*(?:All rights reserved\.\s*)?|(?=[A-Z][a-z]))"
)


def strip_boilerplate(abstract: str) -> str:
    """The abstract without a leading label or a rights notice; empty if it was a placeholder."""
    if label := _LABEL.match(abstract):
        abstract = abstract[label.end() :]
    if notice := _LEADING_NOTICE.match(abstract):
        abstract = abstract[notice.end() :]
    tail = abstract[-MAX_NOTICE_LENGTH:]
    if any(hint in tail for hint in _HINTS):
        for notice in _NOTICE.finditer(abstract, len(abstract) - len(tail)):
            before = abstract[: notice.start()].rstrip()
            if _starts_notice(before, abstract[notice.start() :]):
                abstract = before
                break
    return "" if len(abstract) < 80 and _PLACEHOLDER.fullmatch(abstract) else abstract


def _starts_notice(before: str, rest: str) -> bool:
    """A sign inside a sentence ("the Foo© scale", "(c) 2000 images") is part of the abstract."""
    if not before:
        return len(rest) < 120
    ends_sentence = before[-1] in '.!?)]"”'
    if rest[:3].lower() == "(c)":
        return bool(re.match(r".{4}\d{4},? [A-Z]|.{4}The", rest)) and (ends_sentence or len(rest) < 80)
    return ends_sentence or bool(re.match(r"(?:Copyright )?(?:© ?(?:19|20)\d\d|\(c\))", rest))
