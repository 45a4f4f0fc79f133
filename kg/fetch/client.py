"""One HTTP client for all services: it keeps their pace, retries, and never shows a key."""

import logging
import math
import os
import re
import time
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Any, NamedTuple, Self, TypeVar
from urllib.parse import quote_plus

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt

from kg.errors import FetchError
from kg.sources.source import Row

#: Waits of 2, 4, 8, 16 and 32 seconds outlast the minute that most limits are counted over.
MAX_ATTEMPTS = 6
#: A longer Retry-After means that the day's allowance is spent, and nobody should sit through it.
MAX_WAIT_SECONDS = 300
#: arXiv can take half a minute over a page.
TIMEOUT_SECONDS = 60

_Content = TypeVar("_Content")
_log = logging.getLogger("kg")
# At the level INFO it logs every URL, and OpenAlex takes its key in the URL.
logging.getLogger("httpx").setLevel(logging.WARNING)


class Service(NamedTuple):
    """A public API and its rules."""

    name: str
    url: str
    seconds_between_requests: float
    #: The environment variable that holds the user's key.
    key_variable: str = ""
    #: Where the key goes: a header with the text before the key, or else a parameter.
    key_header: tuple[str, str] | None = None
    key_parameter: str = ""


class Page(NamedTuple):
    """The papers of one response, and how many the service has in all, if it says."""

    rows: list[Row]
    total: int | None


class TryAgainError(Exception):
    """A failure that may pass, with the seconds to wait if the service named them."""

    def __init__(self, cause: str, wait: float | None = None) -> None:
        super().__init__(cause)
        self.wait = wait


class Client:
    """Asks one service. `url` replaces its address, for a mirror or a proxy."""

    def __init__(
        self, service: Service, url: str | None = None, *, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self.service = service
        self._url = (url or service.url).rstrip("/")
        self._sleep = sleep
        self._last_request = -math.inf
        self._key = os.environ.get(service.key_variable, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise FetchError(f"{service.key_variable} holds characters that no key has. Set it again.")
        headers = {"User-Agent": f"paperkg/{version('paperkg')}"}
        if self._key and service.key_header:
            headers[service.key_header[0]] = service.key_header[1] + self._key
        # Redirects are not followed: one could carry the key to another host.
        self._http = httpx.Client(headers=headers, timeout=TIMEOUT_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def get(self, path: str, parameters: Mapping[str, Any], read: Callable[[str], _Content]) -> _Content:
        """What `read` makes of the answer. It may raise TryAgainError to have the request repeated."""
        given = {name: value for name, value in parameters.items() if value is not None}
        if self._key and self.service.key_parameter:
            given[self.service.key_parameter] = self._key
        retrying = Retrying(
            retry=retry_if_exception_type(TryAgainError),
            stop=stop_after_attempt(MAX_ATTEMPTS),
            wait=_wait,
            sleep=self._sleep,
            before_sleep=self._announce_wait,
            reraise=True,
        )
        try:
            return retrying(self._get_once, path, given, read)
        except TryAgainError as error:
            raise self._failure(f"{error}, {MAX_ATTEMPTS} times in a row. Try again later.") from None

    def _get_once(
        self, path: str, parameters: Mapping[str, Any], read: Callable[[str], _Content]
    ) -> _Content:
        if (early := self._last_request + self.service.seconds_between_requests - time.monotonic()) > 0:
            self._sleep(early)
        try:
            response = self._http.get(self._url + path, params=parameters)
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError):
            raise self._failure("cannot be asked with this address and query. Check both.") from None
        except httpx.RequestError as error:
            raise TryAgainError(f"could not be reached ({type(error).__name__})") from None
        finally:
            self._last_request = time.monotonic()
        self._check_status(response)
        try:
            return read(response.text)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise TryAgainError("sent an answer that is no list of papers") from None

    def _check_status(self, response: httpx.Response) -> None:
        status = response.status_code
        wait = _retry_after(response.headers.get("Retry-After", ""))
        if status in (408, 429) or status >= 500 or (status == 403 and wait is not None):
            if wait is not None and wait > MAX_WAIT_SECONDS:
                delay = f"{wait / 3600:.1f} hours" if wait >= 3600 else f"{wait / 60:.0f} minutes"
                raise self._failure(f"asks to wait {delay}. Try again then.{self._key_advice(refused=False)}")
            raise TryAgainError(f"answered {status} {httpx.codes.get_reason_phrase(status)}", wait)
        if status != 200:
            reason = re.search(
                r'"(?:message|error)": ?"((?:[^"\\]|\\.)*)"(?!, ?"message")|<summary>([^<]*)', response.text
            )
            detail = (
                f": {' '.join(self._redacted(reason[1] or reason[2] or '').split())[:200]}" if reason else ""
            )
            advice = self._key_advice(refused=True) if status in (401, 403, 409) else ""
            raise self._failure(f"refused the request ({status}{detail}).{advice}")

    def _key_advice(self, *, refused: bool) -> str:
        variable = self.service.key_variable
        if self._key:
            return f" Check {variable}." if refused else ""
        return f" Put your key in {variable}." if variable else ""

    def _announce_wait(self, state: RetryCallState) -> None:
        cause = state.outcome.exception() if state.outcome else ""
        _log.warning("%s %s; trying again in %.0f s.", self.service.name, cause, state.upcoming_sleep)

    def _redacted(self, text: str) -> str:
        return text.replace(self._key, "***").replace(quote_plus(self._key), "***") if self._key else text

    def _failure(self, cause: str) -> FetchError:
        return FetchError(f"{self.service.name} {cause}")


def _wait(state: RetryCallState) -> float:
    asked = getattr(state.outcome and state.outcome.exception(), "wait", None)
    return 2.0**state.attempt_number if asked is None else asked


def _retry_after(header: str) -> float | None:
    """The seconds that the header asks for, as a number or as a date."""
    if re.fullmatch(r"[0-9]{1,12}(?:\.[0-9]+)?", header):
        return float(header)
    try:
        return max(0.0, (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds())
    except (ValueError, TypeError):
        return None
