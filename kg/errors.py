"""Expected failures. Each message names the cause and what to do, in one or two lines."""


class KgError(Exception):
    """The base of every expected failure; the command line prints it and exits with status 1."""


class InputError(KgError):
    """A file or record cannot be read as papers."""


class FetchError(KgError):
    """A public API refused a request or could not be reached."""


class ModelError(KgError):
    """A model folder is missing or is not an extractor."""


class LibraryError(KgError):
    """A graph's library is damaged, comes from a newer release, or cannot be written."""


class NoGraphError(KgError):
    """The folder holds no graph yet."""


class GraphBusyError(KgError):
    """Another process is changing the graph."""


class CorrectionsError(KgError):
    """The corrections file has a mistake."""


class NotFoundError(KgError):
    """No paper or entity goes by the given name, or several do."""


class QueryError(KgError):
    """A SPARQL query is broken or asks for something that is refused."""


class QueryTimeoutError(QueryError):
    """A SPARQL query ran past its time limit."""


class ExportError(KgError):
    """An export cannot be written in that format or to that place."""


class ClusterError(KgError):
    """A Dask cluster cannot be reached, or cannot do the work."""


class ServerError(KgError):
    """The server cannot listen on its port."""
