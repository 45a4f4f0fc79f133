"""Sizes past which an input is refused. Each is far above what a real export needs."""

#: A file, after unpacking. 22,600 papers take 40 MB as JSON Lines and 450 MB as full OpenAlex works.
MAX_FILE_BYTES = 512 * 2**20
#: An abstract or any other value that is kept. The longest of 24,000 abstracts has under 5,000.
MAX_TEXT_CHARACTERS = 100_000
#: A longer title is an abstract in the wrong column, or a quote that was never closed.
MAX_TITLE_CHARACTERS = 2_000
#: Authors and own values of one record. The longest author list in print has about 15,000 names.
MAX_VALUES = 50_000
#: Levels of JSON or XML. OpenAlex uses 7, and MathML in PubMed about 20.
MAX_NESTING = 64
#: Cells of one sheet, empty ones between the used ones included: 250,000 rows of 80 columns.
MAX_CELLS = 20_000_000
#: A format and a header must show within this much of a file: enough for banners and search histories.
HEAD_CHARACTERS = 64_000
