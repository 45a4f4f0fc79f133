"""Which format a file has. Its content decides; its name only settles what the content cannot."""

import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import PurePath

from kg.sources.limits import HEAD_CHARACTERS
from kg.sources.source import Entry, NotPapersError, Problem, Source

#: Each name that `--format` takes, and the file in `formats/` that reads it.
_MODULES = {
    "jsonl": "json_text", "json": "json_text", "bibtex": "bibtex", "ris": "ris", "csv": "delimited",
    "tsv": "delimited", "xlsx": "workbook", "wos": "web_of_science", "nbib": "pubmed", "endnote": "endnote",
    "xml": "xml_text", "markdown": "markdown", "text": "plain_text", "pdf": "pdf",
}  # fmt: skip
FORMATS = tuple(_MODULES)

#: Text can pick up a few control codes, or one in a hundred characters; one binary byte in ten is one.
MAX_STRAY_CONTROLS = 3

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_MAGIC = {b"%PDF-": "pdf", b"PK\x03\x04": "xlsx", b"\xd0\xcf\x11\xe0": "xlsx"}
_JSON_START = re.compile(r'\s*(?:\[\s*)*(?:\{\s*["}]|\[\s*[\]"\d{])')
_XML_START = re.compile(
    r"\s*<(?:\?xml|!DOCTYPE|(?:feed|collection|volume|xml|records|PubmedArticleSet|html)\b)", re.I
)
#: The first of these to occur in a file names its format.
_FIRST_RECORD = re.compile(
    r"^(?:(?P<ris>[ \t]*TY {1,2}- )|(?P<nbib>PMID- *\d)|(?P<wos>PT [A-Z] *\n[A-Z][A-Z\d] )|(?P<endnote>%0 \w)"
    r"|(?P<bibtex>[ \t]*@[A-Za-z]+ ?(?:\{|\((?=\s*[^\s,=()]+\s*,\s*\w+\s*=)))|(?P<jsonl>\{\"\w+\": ?))",
    re.MULTILINE,
)
_LABELLED = re.compile(r"\s*(?:Title|Abstract): ")
_MARKDOWN = re.compile(r"^#{1,6} \S|^\| ?:?---|\A---\n\w+:|^\*\*.+\*\* *$", re.MULTILINE)
_BY_SUFFIX = {
    ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "json", ".bib": "bibtex", ".bibtex": "bibtex",
    ".ris": "ris", ".csv": "csv", ".tsv": "tsv", ".tab": "tsv", ".xml": "xml", ".nbib": "nbib",
    ".md": "markdown", ".markdown": "markdown", ".txt": "text", ".text": "text", "": "text",
}  # fmt: skip
_PROJECT_FILE = re.compile(
    r"(?:readme|licen[cs]e|copying|notice|change(?:log|s)|contributing|code_of_conduct|authors|todo|makefile"
    r"|dockerfile|requirements)(?:[-_.][\w.-]*)?",
    re.IGNORECASE,
)
_OTHER_SUFFIX = re.compile(
    r"\.(?:py|ipynb|r|js|ts|c|h|cpp|java|go|rs|sh|tex|css|html?|toml|ya?ml|ini|log|ttl|rq|sqlite|db|png|jpe?g"
    r"|gif|svg|mp[34]|mov|docx?|pptx?|zip|tar|tgz|pt|onnx|npy|pkl)"
)


def read_entries(source: Source, format: str) -> Iterator[Entry | Problem]:
    """What the named format's reader finds. Its library is imported only now."""
    return import_module(f"kg.sources.formats.{_MODULES[format]}").read(source)


def refuse_by_name(name: str) -> None:
    """Raises NotPapersError for source code, media, and the files that every project has."""
    path = PurePath(name.lower().removesuffix(".gz"))
    if _OTHER_SUFFIX.fullmatch(path.suffix):
        raise NotPapersError(f"a {path.suffix} file is no list of papers. Export them as BibTeX, RIS or CSV.")
    if _BY_SUFFIX.get(path.suffix, "text") in ("text", "markdown") and _PROJECT_FILE.fullmatch(path.name):
        raise NotPapersError("by its name it is no list of papers. If it is one, add --format text.")


def detect_format(source: Source) -> str:
    """One of FORMATS. Raises NotPapersError if none fits."""
    from kg.sources.formats.delimited import has_header

    for magic, format in _MAGIC.items():
        if source.data.startswith(magic):
            return format
    suffix = PurePath(source.name.lower().removesuffix(".gz")).suffix
    by_name = _BY_SUFFIX.get(suffix if suffix[1:].isalpha() else "")
    head = source.text[:HEAD_CHARACTERS]
    if len(_CONTROL.findall(head)) > max(MAX_STRAY_CONTROLS, len(head) // 100):
        raise NotPapersError("a binary file is no list of papers. Export them as BibTeX, RIS or CSV.")
    if _JSON_START.match(head) and not re.match(r"\s*\[\d+\] \w", head):
        return "json"
    if _XML_START.match(head):
        return "xml"
    record = _FIRST_RECORD.search(head)
    if has_header(head[: record.start()] if record else head, source.columns):
        return "csv"
    refuse_by_name(PurePath(source.name).name)
    # A record in a code block of Markdown is an example, such as how to cite.
    if record and record.lastgroup and "```" not in head[1 : record.start()]:
        return record.lastgroup
    if by_name not in ("text", "markdown") and _LABELLED.match(head):
        return "text"
    if by_name is None:
        raise NotPapersError("its format is not known. If it lists papers, name the format with --format.")
    return "markdown" if by_name == "text" and _MARKDOWN.search(head) else by_name
