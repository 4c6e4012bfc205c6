"""The problems of Challenge.java for Hypothesis. Usage: challenge.py SEEDS

Prints a line for each: its name, on how many seeds it ended at the smallest example, and the mean calls from the first
failure on.
"""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import mean
from typing import Any

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

Term = int | tuple[str, "Term", "Term"]
Heap = tuple[int, "Heap", "Heap"] | None

INTS = st.integers(-(2**31), 2**31 - 1)
NESTED = st.lists(st.lists(INTS))
TERMS: st.SearchStrategy[Term] = st.deferred(
    lambda: st.integers(-1000, 1000) | st.tuples(st.sampled_from("+/"), TERMS, TERMS)
)


@dataclass
class Problem:
    name: str
    inputs: st.SearchStrategy[Any]
    breaks: Callable[[Any], bool]
    smallest: Callable[[Any], bool]


@st.composite
def heaps(draw: st.DrawFn, least: int, size: int) -> Heap:
    key = draw(st.integers(least, 2**31 - 1))
    child = st.none() | heaps(key, size // 2) if size else st.none()
    return key, draw(child), draw(child)


def merged(one: Heap, other: Heap) -> Heap:
    if one is None or other is None:
        return one or other
    low, high = (one, other) if one[0] <= other[0] else (other, one)
    return low[0], merged(low[2], high), low[1]


def keys(heap: Heap) -> list[int]:
    return [] if heap is None else [heap[0], *keys(heap[2]), *keys(heap[1])]


def is_missorted(heap: tuple[int, Heap, Heap]) -> bool:
    rest = keys(merged(heap[1], heap[2]))
    return rest != sorted(rest)


def flat(lists: list[list[int]]) -> list[int]:
    return [number for numbers in lists for number in numbers]


def wrapped(numbers: list[int]) -> int:
    return (sum(numbers) + 2**15) % 2**16 - 2**15


def divisors(term: Term) -> Iterator[Term]:
    if not isinstance(term, int):
        yield from divisors(term[1])
        yield from divisors(term[2])
        if term[0] == "/":
            yield term[2]


def value(term: Term) -> int:
    if isinstance(term, int):
        return term
    return value(term[1]) + value(term[2]) if term[0] == "+" else int(value(term[1]) / value(term[2]))


def divides_by_zero(term: Term) -> bool:
    return 0 not in divisors(term) and any(value(divisor) == 0 for divisor in divisors(term))


def is_coupled(items: list[int]) -> bool:
    return max(items) < len(items) and any(item != i and items[item] == i for i, item in enumerate(items))


def difference(name: str, gaps: range, smallest: int) -> Problem:
    return Problem(
        name,
        st.tuples(st.integers(1, 1000), st.integers(1, 1000)),
        lambda two: two[0] >= 10 and abs(two[0] - two[1]) in gaps,
        lambda two: two == (10, smallest),
    )


PROBLEMS = [
    Problem(
        "binheap",
        heaps(0, 20),
        is_missorted,
        lambda heap: heap == (0, None, (0, (0, None, None), (1, None, None))),
    ),
    Problem(
        "bound5",
        st.tuples(*[st.lists(st.integers(-(2**15), 2**15 - 1), max_size=10)] * 5),
        lambda five: all(wrapped(numbers) < 256 for numbers in five) and wrapped(flat(five)) >= 1280,
        lambda five: sorted(flat(five)) == [-32768, -1],
    ),
    Problem("calculator", TERMS, divides_by_zero, lambda term: term == ("/", 0, ("+", 0, 0))),
    Problem("coupling", st.lists(st.integers(0, 10), min_size=1), is_coupled, lambda items: items == [1, 0]),
    Problem(
        "deletion",
        st.tuples(st.lists(st.integers(-100, 100)), st.integers(0, 10)),
        lambda two: two[1] < len(two[0]) and two[0].count(two[0][two[1]]) > 1,
        lambda two: two == ([0, 0], 0),
    ),
    difference("difference-zero", range(1), 10),
    difference("difference-small", range(1, 5), 6),
    difference("difference-one", range(1, 2), 9),
    Problem(
        "distinct", st.lists(INTS), lambda items: len(set(items)) >= 3, lambda items: items in ([0, 1, -1], [0, 1, 2])
    ),
    Problem(
        "large-union-list", NESTED, lambda lists: len(set(flat(lists))) >= 5, lambda lists: lists == [[0, 1, -1, 2, -2]]
    ),
    Problem(
        "length-list",
        st.integers(1, 100).flatmap(lambda length: st.lists(st.integers(0, 1000), min_size=length, max_size=length)),
        lambda items: max(items) >= 900,
        lambda items: items == [900],
    ),
    Problem("nested-lists", NESTED, lambda lists: len(flat(lists)) > 10, lambda lists: lists == [[0] * 11]),
    Problem("reverse", st.lists(INTS), lambda items: items != items[::-1], lambda items: items == [0, 1]),
]


def shrink(problem: Problem, number: int) -> tuple[bool, int]:
    calls: list[Any] = []

    @seed(number)
    @settings(
        database=None,
        deadline=None,
        max_examples=100_000,
        phases=[Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(problem.inputs)
    def holds(example: Any) -> None:
        broken = problem.breaks(example)
        if broken or calls:
            calls.append(example)
        assert not broken

    try:
        holds()
    except AssertionError:
        return problem.smallest(calls[-1]), len(calls)
    raise SystemExit(f"{problem.name}: seed {number} found no failure")


if __name__ == "__main__":
    for each in PROBLEMS:
        ends = [shrink(each, number) for number in range(1, int(sys.argv[1]) + 1)]
        print(each.name, sum(smallest for smallest, _ in ends), mean(calls for _, calls in ends), flush=True)
