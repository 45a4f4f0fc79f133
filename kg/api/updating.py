"""The one way in which a graph changes: from its old records and settings to new ones, all or nothing."""

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property

import msgspec

from kg.api.extracting import Run, extractions_for, text_digest
from kg.api.release import release_stamp
from kg.api.report import Report, totals_of
from kg.api.settings import Choices, model_of, settings_from, updated_choices
from kg.errors import ModelError
from kg.extract import model_version
from kg.filenames import CORRECTIONS_FILE
from kg.folder.generation import Manifest, seal
from kg.folder.layout import Folder
from kg.folder.reading import no_graph
from kg.folder.writing import Writer, writing
from kg.library import Derived, Entry, derive_papers, digest
from kg.link import corrections_template, read_corrections
from kg.records import Positions

#: Names of the library's state.
CHOICES, POSITIONS = "settings", "positions"


class Update:
    """A change in the making. Until `apply` has committed it, only extractions are saved."""

    def __init__(self, writer: Writer, given: Choices, run: Run) -> None:
        self._writer, self._run = writer, run
        self.library, self.current = writer.library, writer.current
        self.stored = self.library.entries()
        self._choices = updated_choices(self.library.get(CHOICES, Choices) or {}, given)
        self._settings = settings_from(self._choices)
        try:
            self._model_version = model_version(model_of(self._settings))
        except ModelError as error:
            if "model" in given or "model" not in self._choices:
                raise
            raise ModelError(
                f"{error}\nThe graph remembers that model; `kg build --model default` drops it."
            ) from error
        self._corrections_path = writer.folder.corrections
        self._papers: dict[str, Derived] | None = None

    @cached_property
    def papers_before(self) -> dict[str, Derived]:
        return derive_papers(entry.record for entry in self.stored.values())

    @property
    def papers(self) -> dict[str, Derived]:
        """The graph's papers: after `apply`, the new ones."""
        return self.papers_before if self._papers is None else self._papers

    def apply(self, entries: Mapping[str, Entry], *, relayout: bool = False) -> Report:
        """Make these the graph's records, and bring every file up to date."""
        current, stamp = self.current, self._stamp(entries)
        if current and current.manifest.stamp == stamp and not relayout and current.is_whole():
            self.library.commit()  # nothing but what the caller noted about its inputs
            report = Report(rewritten=False, totals=current.manifest.totals)
        else:
            report = self._rewrite(entries, stamp, relayout)
        self._writer.provide(CORRECTIONS_FILE, corrections_template())
        return report

    def _stamp(self, entries: Mapping[str, Entry]) -> str:
        path = self._corrections_path
        corrections = path.read_bytes() if path.is_file() else corrections_template().encode()
        sources = sorted(entries), self._choices, self._model_version, corrections, release_stamp()
        return digest(msgspec.msgpack.encode(sources))

    def _rewrite(self, entries: Mapping[str, Entry], stamp: str, relayout: bool) -> Report:
        corrections = read_corrections(self._corrections_path)  # a mistake shows before the long part
        before = self.papers_before
        if entries.keys() != self.stored.keys():
            self._papers = derive_papers(entry.record for entry in entries.values())
        papers = [paper for paper, _ in self.papers.values()]
        model, version = model_of(self._settings), self._model_version
        extractions, extracted = extractions_for(papers, self.library, model, version, self._run)
        from kg.api.deriving import derive_files

        with self._writer.staging() as staging:
            graph, positions = derive_files(
                staging,
                papers,
                extractions,
                corrections=corrections,
                settings=self._settings,
                model_version=version,
                positions={} if relayout else self.library.get(POSITIONS, Positions) or {},
                progress=self._run.progress,
            )
            totals, files = totals_of(graph), seal(staging)
            self._store(entries, positions)
        self._writer.commit(
            Manifest(
                name=staging.name,
                stamp=stamp,
                model_version=version,
                settings=self._settings,
                totals=totals,
                files=files,
            )
        )
        added, changed, removed = _differences(before, self.papers)
        return Report(
            added=added, changed=changed, removed=removed, extracted=extracted, rewritten=True, totals=totals
        )

    def _store(self, entries: Mapping[str, Entry], positions: Positions) -> None:
        library, current = self.library, self.current
        library.change_entries(self.stored, entries)
        library.set(CHOICES, self._choices)
        library.set(POSITIONS, positions)
        texts = {paper.text for paper, _ in self.papers.values()}
        library.forget_extractions(
            text_digest(old) for old, _ in self.papers_before.values() if old.text not in texts
        )
        if current and current.manifest.model_version != self._model_version:
            library.keep_only_models(self._model_version, current.manifest.model_version)


def _differences(
    before: Mapping[str, Derived], after: Mapping[str, Derived]
) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
    """The ids of the added, changed and removed papers. One that only got a new id has changed."""
    gone = {record: id for id in before.keys() - after.keys() for record in before[id].records}
    added, changed, removed = [], [], set(gone.values())
    for id, (paper, records) in after.items():
        former = {gone[record] for record in records if record in gone} if gone else set()
        removed -= former
        if id not in before and not former:
            added.append(id)
        elif former or before[id].paper != paper:
            changed.append(id)
    return tuple(added), tuple(changed), tuple(sorted(removed))


@contextmanager
def updating(folder: Folder, given: Choices, run: Run, *, create: bool = False) -> Iterator[Update]:
    """Hold the graph for a change."""
    if not create and not folder.library.exists():
        raise no_graph(folder)
    # A build makes millions of records and no cycles, so the collector would only walk them over and over.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        with writing(folder) as writer:
            if not create and writer.current is None:
                raise no_graph(folder)
            yield Update(writer, given, run)
    finally:
        if was_collecting:
            gc.enable()
