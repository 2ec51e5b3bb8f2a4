"""Finds a trainer's phrases in what a shopper typed, unless the shopper denies them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from bot.catalog.words import words_of

Meaning = TypeVar("Meaning")

_APOSTROPHE = re.compile("['’`]")
_THOUSANDS = re.compile(r"(?<=\d)[.,](?=\d{3}\b)")
_CLAUSE_END = re.compile(r"[,;:!?\n]|\.(?!\d)|\band\b|(?<!thing )\bbut\b", re.IGNORECASE)


def _stems(text: str) -> tuple[str, ...]:
    words = words_of(_APOSTROPHE.sub("", text))
    return tuple(word.removesuffix("s") if len(word) > 3 else word for word in words)


_DENIALS = frozenset(_stems("no not never don't doesn't isn't needn't nothing without hate dislike avoid but"))
_REFUSALS = _DENIALS | {"stop", "instead"}
# A denial reaches across these: "don't really care about the warranty".
_BRIDGES = frozenset(
    _stems(
        "a an the any anything something too very so that really much just always necessarily want need like "
        "into after care about bothered looking for interested in fan of have has to be it or nor longer"
    )
)
_AFTERTHOUGHTS = tuple(
    map(_stems, ("doesn't matter", "does not matter", "isn't important", "is not", "not needed"))
)


def clauses_of(text: str) -> list[tuple[str, ...]]:
    return [words for part in _CLAUSE_END.split(_THOUSANDS.sub("", text)) if (words := _stems(part))]


class Phrases(Generic[Meaning]):
    def __init__(self, meanings: Iterable[tuple[str, Meaning]]) -> None:
        self._meanings: dict[tuple[str, ...], list[Meaning]] = defaultdict(list)
        self._longest: dict[str, int] = {}
        for phrase, meaning in meanings:
            if words := _stems(phrase):
                self._meanings[words].append(meaning)
                self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))

    def in_text(self, text: str) -> list[Meaning]:
        return [meaning for clause in clauses_of(text) for _, _, meaning in self.in_clause(clause)]

    def wanted_in(self, text: str) -> set[Meaning]:
        """Stricter, for a command: a denial reaches to the end of its clause."""
        return {
            meaning
            for clause in clauses_of(text)
            for start, _, meaning in self.in_clause(clause)
            if _REFUSALS.isdisjoint(clause[:start])
        }

    def in_clause(self, words: Sequence[str]) -> Iterator[tuple[int, int, Meaning]]:
        """Each match's start, end and meaning. Where phrases overlap, the longest wins."""
        start, denied = 0, False
        while start < len(words):
            end = self._match_end(words, start)
            if end is None:
                denied = words[start] in _DENIALS or (denied and words[start] in _BRIDGES)
                start += 1
                continue
            if not denied and not any(tuple(words[end : end + len(a)]) == a for a in _AFTERTHOUGHTS):
                yield from ((start, end, meaning) for meaning in self._meanings[tuple(words[start:end])])
            start = end

    def _match_end(self, words: Sequence[str], start: int) -> int | None:
        furthest = min(len(words), start + self._longest.get(words[start], 0))
        return next(
            (end for end in range(furthest, start, -1) if tuple(words[start:end]) in self._meanings), None
        )
