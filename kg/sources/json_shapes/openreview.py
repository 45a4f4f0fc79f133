"""OpenReview notes. Version 2 of the API wraps each field in {"value": ...}; version 1 does not."""

import re
from typing import Any

from kg.sources.source import Row

NAME = "an OpenReview note"
_LEFT_OUT = {
    "_bibtex", "paperhash", "supplementary_material", "code_of_ethics", "submission_guidelines",
    "anonymous_url", "no_acknowledgement_section", "original_pdf", "TL;DR", "TLDR", "code",
}  # fmt: skip
_YEAR = re.compile(r"\b(20\d\d)\b")


def matches(item: Row) -> bool:
    return isinstance(item.get("content"), dict) and ("forum" in item or "title" in item["content"])


def is_reply(item: Row) -> bool:
    return matches(item) and bool(item.get("replyto") or item.get("forum") not in (None, item.get("id")))


def to_row(item: Row) -> Row:
    content = {name: _unwrapped(value) for name, value in item["content"].items()}
    invitation = item.get("invitation") or next(iter(item.get("invitations") or ()), "")
    venue = content.get("venue") or ""
    year = _YEAR.search(f"{venue} {content.get('venueid', '')} {invitation}")
    # "ICLR 2024 poster" is a venue, a year and a decision; "Submitted to ICLR 2024" is no acceptance.
    accepted = re.fullmatch(
        r"(?!Submitted)(.+?) 20\d\d(?: Conference)? ((?i:poster|oral|spotlight|notable).*)", venue
    )
    forum = item.get("forum") or item.get("id")
    return {
        "decision": accepted[2] if accepted else None,
        **{name: value for name, value in content.items() if name not in _LEFT_OUT},
        "id": item.get("id"),
        "openreview_id": forum,
        "url": forum and f"https://openreview.net/forum?id={forum}",
        "venue": accepted[1] if accepted else venue or re.split(r"[./]", invitation)[0],
        "year": year[1] if year else item.get("pdate") or item.get("cdate") or item.get("tcdate"),
        "tldr": content.get("TLDR") or content.get("TL;DR"),
        "code_urls": re.findall(r"https?://[^\s()\]]+(?<!\.svg)", str(content.get("code", ""))),
    }


def _unwrapped(value: Any) -> Any:
    return value.get("value") if isinstance(value, dict) else value
