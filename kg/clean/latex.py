r"""LaTeX in running text to Unicode.

Abstracts are not LaTeX documents: `%`, `&`, `$` and braces may mean themselves, and `\ours` is a word.
pylatexenc drops all of those, so the structure is read here and it is asked for symbols and accents only.
"""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from kg.clean.html_tags import link_text
from kg.clean.maths import bracketed, script, split_formulas

#: Groups nested deeper than this stay as they are. The deepest in 24,000 abstracts is 6.
MAX_DEPTH = 30

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|[{}^_~]|\s+|[^\\{}^_~\s]+|\\", re.DOTALL)
_DOUBLED_BACKSLASH = re.compile(r"\\\\(?=[%&_#{}|]|(?:text[a-z]{2}|emph|url|math[a-z]+)\{)")
_SWALLOWED_BACKSLASH = re.compile(r"\t(?=ext(?:bf|it|tt|sc)\{)")
_OPTIONS = re.compile(r"(\\(?:[a-z]*cite[a-z]*|textcolor|color))\*?(?:\[[^\[\]]*\]){1,2}")
_TIE = re.compile(r"~(?:(?<=[\w.,:;)]~)~?(?=[^\W\d]|[(\[\\$])|(?<=[A-Za-z.]~)(?=\d)|(?=\\(?:cite|ref)))")
_QUOTED = re.compile(r"``([^`]{0,400}?)(?:''|\"|”|’’|``)")
_SINGLE_QUOTED = re.compile(r"`(?<![\w`]`)([^`']{1,200})'(?!\w)")
_DASH = re.compile(r"(https?://\S+)|(?<!-)(?<!<!)(---|(?<=\S)--|--(?=\s))(?![->])")
_NEEDS_PARSING = re.compile(r"\\\S|\\(?<=[\w.,]\\) ")
_SPACE_AFTER_OPENER = re.compile(r"(?<=[(\[{√])\s+|(?<=\S/) |(?<=\S) (?=[)\]}])")
_SCRIPT_ATOM = re.compile(r"[0-9]+|.", re.DOTALL)


def strip_latex(text: str) -> str:
    """The text with formulas, commands, ties, quotes and dashes as they would print."""
    if "~" in text:
        text = _TIE.sub(" ", text)
    if "\text" in text:  # `\textbf` that went through a string literal
        text = _SWALLOWED_BACKSLASH.sub(r"\\t", text)
    if "\\" in text or text.count("$") > 1:
        text = _OPTIONS.sub(r"\1", _DOUBLED_BACKSLASH.sub(r"\\", text))
        text = "".join(_formula(piece) if is_formula else piece for piece, is_formula in split_formulas(text))
        if _NEEDS_PARSING.search(text):
            text = _Reader(text, in_formula=False).read()
    if "`" in text:
        text = _SINGLE_QUOTED.sub(r"‘\1’", _QUOTED.sub(r"“\1”", text))
    if "--" in text:
        text = _DASH.sub(lambda match: match[1] or ("—" if match[2] == "---" else "–"), text)
    return text


@lru_cache(maxsize=4096)
def _formula(source: str) -> str:
    plain = _Reader(source, in_formula=True).read()
    plain = _SPACE_AFTER_OPENER.sub("", plain).strip()
    # The text around it is read next, and must not take a set's braces for a group.
    return plain.replace("{", "\\{").replace("}", "\\}")


@cache
def _commands() -> dict[str, Any]:
    return tomllib.loads(files("kg.clean").joinpath("latex_commands.toml").read_text("utf-8"))


@cache
def _kinds() -> dict[str, str]:
    return {name: kind for kind, names in _commands()["kinds"].items() for name in names.split()}


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()


@lru_cache(maxsize=4096)
def _printed(fragment: str) -> str:
    return str(_converter().latex_to_text(fragment)).strip()


def _is_symbol(name: str) -> bool:
    """Whether pylatexenc knows the command as a fixed character: not `\\today`, nor one with arguments."""
    spec = _converter().latex_context.get_macro_spec(name)
    printed = spec.simplify_repl if spec else None
    return isinstance(printed, str) and "%" not in printed and name != "today"


class _Reader:
    """Reads tokens from left to right; a group or a command consumes what belongs to it."""

    def __init__(self, source: str, *, in_formula: bool) -> None:
        self.tokens = _TOKEN.findall(source)[::-1]
        self.in_formula = in_formula
        self.depth = 0

    def read(self, *, in_group: bool = False) -> str:
        parts = []
        while self.tokens:
            token = self.tokens.pop()
            if token == "}" and in_group:
                break
            parts.append(self._expand(token) if token[0] in "\\{^_~" else token)
        return "".join(parts)

    def _expand(self, token: str) -> str:
        if self.depth >= MAX_DEPTH:
            return token
        self.depth += 1
        if token == "{":
            text = self.read(in_group=True)
        elif token[0] == "\\":
            text = self._command(token[1:])
        elif self.in_formula:
            text = " " if token == "~" else script(token, self._argument())
        else:
            text = token
        self.depth -= 1
        return text

    def _peek(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def _skip_space(self) -> None:
        if self._peek().isspace():
            self.tokens.pop()

    def _argument(self, *, one_character: bool = False) -> str:
        self._skip_space()
        if self._peek() in ("", "}"):
            return ""
        token = self.tokens.pop()
        if token[0] in "\\{":
            return self._expand(token)
        first = token[0] if one_character else _SCRIPT_ATOM.findall(token)[0]
        if rest := token[len(first) :]:
            self.tokens.append(rest)
        return first

    def _text_argument(self) -> str:
        in_formula, self.in_formula = self.in_formula, False
        text = self._argument()
        self.in_formula = in_formula
        return text

    def _command(self, name: str) -> str:
        match _kinds().get(name):
            case "style":
                return self._argument()
            case "verbatim":
                return self._text_argument()
            case "switch":
                self._skip_space()
                return ""
            case "silent":
                self._argument()
                return ""
            case "aside":
                return f" ({self._argument().strip()})"
            case "citation":
                return f"[{self._text_argument()}]"
            case "link":
                address = self._text_argument()
                return link_text(self._argument(), address) if self._peek() == "{" else address
            case "fraction":
                above, below = self._argument(one_character=True), self._argument(one_character=True)
                return f"{bracketed(above)}/{bracketed(below)}"
            case "root":
                return "√" + bracketed(self._argument())
            case "script":
                return script("^" if "super" in name else "_", self._argument())
            case "accent":
                return self._accented(name)
            case "code_point":
                code = self._argument()
                return f"&#{code};" if re.fullmatch(r"x?[\da-fA-F]+", code) else code
        return self._symbol(name)

    def _accented(self, accent: str) -> str:
        letters = self._argument(one_character=True).replace("ı", "i")
        if not letters[:1].isalpha():
            return letters if accent.isalpha() else accent + letters
        mark = unicodedata.normalize("NFD", _printed(f"\\{accent.removeprefix('wide')}{{a}}"))[1:]
        return letters[0] + mark + letters[1:]

    def _symbol(self, name: str) -> str:
        if name in _commands()["symbols"]:
            return str(_commands()["symbols"][name])
        if not name.isalpha():
            return name or "\\"
        if self.in_formula and name in _commands()["operators"].split():
            return f" {name} " if self._peek()[:1] in ("\\", "{") else f" {name}"
        if _is_symbol(name) and (printed := _printed(f"\\{name}")):
            if (
                not self.in_formula
                and printed.isalpha()
                and len(name) <= 2
                and name not in ("mu", "nu", "pi", "xi")
            ):
                self._skip_space()  # a letter inside a word: Bj\o rn
            return printed
        if self._peek() == "{":
            argument = self._argument()
            if argument:
                return f"{name}({argument})" if self.in_formula else argument
        # An author's own command is most often the name of their method.
        return name
