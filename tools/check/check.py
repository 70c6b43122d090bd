#!/usr/bin/env python3
"""Checks certificates of peg solitaire and Accordion: python3 check.py FILE...

Prints each claim that is proved. The status is 1 if any is not. docs/proofs.md has the format,
and shows that an accepted claim is true. Nothing here is shared with the solver.
"""

import json
import math
import sys
from collections.abc import Iterator
from functools import cache
from itertools import combinations, pairwise
from string import ascii_letters, digits
from typing import Any

Fields = dict[str, Any]

STEPS = {"square": [(1, 0), (0, 1)], "triangular": [(1, 0), (0, 1), (1, 1)]}
STEPS["diagonal"] = [*STEPS["triangular"], (1, -1)]
COLUMNS = [a + b for a in ["", *ascii_letters[:26]] for b in ascii_letters[:26]]

# For each card game: the nearer distance at which cards match (the other is 3), and what wins.
RULES = {"accordion": (1, 1), "relaxed": (1, 1), "revenge": (1, 1), "skidoo": (2, 2)}
RULES |= {"bayan": (1, 0), "pushpin": (2, 2), "royal-marriage": (2, 2)}
DECK = {rank + suit for rank in "A23456789TJQK" for suit in "CDHS"}


def need(holds: object, cause: str) -> None:
    if not holds:
        raise ValueError(cause)


class Board:
    """A position is a number, whose highest bit is the first hole."""

    def __init__(self, file: Fields) -> None:
        holes, lattice = file["holes"], file["lattice"]
        self.bit: dict[str, int] = {hole[0]: 1 << n for n, hole in enumerate(reversed(holes))}
        self.at = {(column, row): name for name, column, row in holes}
        self.full = (1 << len(holes)) - 1
        need(len(self.bit) == len(self.at) == len(holes) <= 128, "holes are repeated, or over 128")
        need(all(n in range(256) for cell in self.at for n in cell), "a hole is out of range")
        self.named = {(a, b, c) for a, b, c in file["jumps"]}
        # The bits of the two holes that each jump empties, and of the one that it fills.
        self.jumps = [(self.mask([a, b]), self.bit[c]) for a, b, c in self.named]
        need(all(len(set(jump)) == 3 for jump in self.named), "a jump needs three holes")
        need(list(self.at) == sorted(self.at), "the holes are not listed column by column")
        if lattice == "lines":
            need(list(self.at) == [(n, 0) for n in range(len(holes))], "the holes are not in one row")
        else:
            by_rows = sorted((row, column, name) for name, column, row in holes)
            usual = [[f"{COLUMNS[c]}{r + 1}" for r, c, _ in by_rows]]
            usual += [[str(first + n) for n in range(len(holes))] for first in (0, 1)]
            need([name for *_, name in by_rows] in usual, "the holes are not named by their places")
            steps = [(way * x, way * y) for x, y in STEPS[lattice] for way in (1, -1)]
            rows = [[(c + n * x, r + n * y) for n in range(3)] for c, r in self.at for x, y in steps]
            whole = {tuple(map(self.at.get, row)) for row in rows if set(row) <= self.at.keys()}
            need(self.named == whole, "the jumps are not those of the lattice")

    def mask(self, names: list[str]) -> int:
        return sum({self.bit[name] for name in names})

    def position(self, text: str) -> int:
        is_number = isinstance(text, str) and text.isdecimal()
        need(is_number and int(text) <= self.full, f"{text!a} is no position of the board")
        return int(text)

    def drawn(self, pegs: int, free: int = 0) -> str:
        bits = {cell: self.bit[name] for cell, name in self.at.items()}
        sign = {cell: "?" if free & bit else "x" if pegs & bit else "." for cell, bit in bits.items()}
        columns, rows = (range(max(line) + 1) for line in zip(*self.at, strict=True))
        return "".join(f"  {' '.join(sign.get((c, r), ' ') for c in columns)}\n" for r in rows)

    def moves(self, pegs: int, run: bool, mover: str | None = None) -> Iterator[int]:
        """What one jump leads to; or, with `run`, any number of jumps by one peg."""
        if not run:
            yield from (pegs ^ old ^ new for old, new in self.jumps if pegs & (old | new) == old)
            return
        for (a, _, c), (old, new) in zip(self.named, self.jumps, strict=True):
            if pegs & (old | new) == old and mover in (None, a):
                yield pegs ^ old ^ new
                yield from self.moves(pegs ^ old ^ new, run, c)


def fillings(holes: list[int]) -> list[int]:
    """Each way to fill some holes. The first hole is the lowest bit of the index."""
    found = [0]
    for hole in holes:
        found += [filling | hole for filling in found]
    return found


def check_lemma(board: Board, lemma: Fields, free: int, known: dict[tuple[int, int], float]) -> None:
    """Adds to `known` the least moves from each of some positions to each of some targets."""
    targets = {board.position(text) for text in lemma["to"]}
    members = [board.position(text) for text in lemma["members"]]
    bounds = dict(zip(members, lemma.get("bounds", [math.inf] * len(members)), strict=True))
    need(not any(target & free for target in targets), "a goal has a peg in a free hole")
    need(not targets & {member & ~free for member in members}, "a goal is a member")
    earlier = {a: min(known.get((a, b), 0) for b in targets) for a, _ in known}
    fewest_pegs = min(target.bit_count() for target in targets)

    windows = lemma.get("windows", [])
    need(all(len(set(names)) == len(names) <= 16 for names in windows), "a window is malformed")
    ways = [fillings([board.bit[name] for name in names]) for names in windows]
    potentials = []
    for values in lemma.get("potentials", []):
        need(list(map(len, values)) == list(map(len, ways)), "a table does not fit its window")
        tables = [(w[-1], dict(zip(w, v, strict=True))) for w, v in zip(ways, values, strict=True)]
        for old, new in board.jumps:
            touched = [(m & (old | new), m & old, of) for m, of in tables if m & (old | new)]
            rises = (max(of[f ^ m] - of[f] for f in of if f & m == o) for m, o, of in touched)
            need(sum(rises) <= 0, "a jump may raise a potential")
        lows = ([min(of[f] for f in of if f & ~free == t & m) for m, of in tables] for t in targets)
        potentials.append((tables, min(map(sum, lows))))

    regions = [board.mask(names) for names in lemma.get("regions", [])]
    need(not any(a & b for a, b in combinations(regions, 2)), "two regions overlap")
    for a, b, c in board.named:
        taken, ends = board.bit[b], board.mask([a, c])
        need(all(r & ends or not r & taken for r in regions), "a jump takes from a full region")
    full_at_the_end = max(sum((target | free) & r == r for r in regions) for target in targets)

    symmetries = []
    for images in lemma.get("symmetries", []):
        to = dict(zip(board.bit, reversed(images), strict=True))
        need(sorted(images) == sorted(board.bit), "a symmetry is no permutation")
        need({(to[a], to[b], to[c]) for a, b, c in board.named} == board.named, "jumps are not kept")
        bits = [board.bit[image] for image in to.values()]
        symmetries.append([(n, fillings(bits[n : n + 8])) for n in range(0, len(bits), 8)])

    def images_of(pegs: int) -> list[int]:
        return [pegs] + [sum([of[pegs >> n & 255] for n, of in parts]) for parts in symmetries]

    need(all(set(images_of(target)) <= targets for target in targets), "a symmetry moves a goal")
    need(set(images_of(free)) == {free}, "a symmetry moves a free hole")

    def takes(pegs: int, moves: float) -> bool:
        """Whether there is a reason why `pegs` takes so many moves to reach a target."""
        if bounds.get(pegs, 0) >= moves:
            return True
        images = images_of(pegs)
        return any(bounds.get(p, 0) >= moves for p in images[1:]) or any(
            p.bit_count() < fewest_pegs
            or earlier.get(p, 0) >= moves
            or sum(p & r == r for r in regions) - full_at_the_end >= moves
            or any(sum([of[p & m] for m, of in tables]) < least for tables, least in potentials)
            for p in images
        )

    for member, bound in bounds.items():
        after = board.moves(member, bound < math.inf)
        need(all(takes(p, bound - 1) for p in after), f"a successor of {member} is not ruled out")
    claimed = lemma.get("moves", math.inf)
    for start in map(board.position, lemma["from"]):
        need(takes(start, claimed), f"{start} is not ruled out")
        known |= {(start, target): claimed for target in targets}
        if claimed == math.inf and not free:
            known |= {(board.full ^ target, board.full ^ start): claimed for target in targets}


def check_pegs(file: Fields) -> str:
    board, goal, solvable = Board(file), file["goal"], file["solvable"]
    start, least = board.position(file["position"]), file.get("fewest_moves", 0)
    free = 0
    if goal == "any":
        goals, aim = list(board.bit.values()), "one peg in any hole"
    elif isinstance(goal, str) and "?" in goal and goal not in board.bit:
        signs = {name: goal.split("/")[row][column] for (column, row), name in board.at.items()}
        need(set(signs.values()) <= set("x.?"), "the goal does not fit the board")
        pegs, free = (board.mask([name for name in signs if signs[name] == it]) for it in "x?")
        goals, aim = [pegs], f"one of these, where ? is either:\n{board.drawn(pegs, free)}"
    else:
        names = goal if isinstance(goal, list) else [goal] if goal in board.bit else None
        goals = [board.mask(names) if names else board.position(goal)]
        aim = f"this one:\n{board.drawn(goals[0])}"
    need(isinstance(solvable, bool) and (solvable or "fewest_moves" not in file), "no clear claim")
    if solvable:
        pegs, line = start, file["line"]
        for a, b, c in line:
            is_legal = (a, b, c) in board.named and pegs & board.mask([a, b, c]) == board.mask([a, b])
            need(is_legal, f"the jump {[a, b, c]!a} is not legal")
            need(pegs & ~free not in goals, "the line goes on from the goal")
            pegs ^= board.mask([a, b, c])
        need(pegs & ~free in goals, "the line does not end at the goal")
        moves = len(line) - sum(one[2] == other[0] for one, other in pairwise(line))
        need(file.get("fewest_moves", moves) == moves, f"the line has {moves} moves")

    colours = [board.mask(names) for names in file.get("parities", [])]
    keeps = (((old | new) & c).bit_count() % 2 == 0 for old, new in board.jumps for c in colours)
    need(all(keeps), "a jump changes a parity")
    need(not any(colour & free for colour in colours), "a parity has a free hole")
    known: dict[tuple[int, int], float] = {}
    for lemma in file.get("lemmas", []):
        check_lemma(board, lemma, free, known)
    for end in goals:
        differs = any(((start ^ end) & colour).bit_count() % 2 for colour in colours)
        is_proved = differs or known.get((start, end), 0) >= (least if solvable else math.inf)
        need(is_proved, f"the goal {end} is not ruled out")

    own = f"holes {list(board.bit)[::-1]!a} and jumps {sorted(board.named)!a}"
    rules = own if file["lattice"] == "lines" else f"jumps by (columns, rows) {STEPS[file['lattice']]} and back"
    verb = f"takes {least:d} move(s), and no fewer, to" if least else "can" if solvable else "cannot"
    where = f"on a board called {file['board']!a}, with {rules}"
    return f"{where}, the position {start}\n{board.drawn(start)}{verb} reach {aim}".rstrip()


def check_cards(file: Fields) -> str:
    """A row is a string, with a letter for each card: `a` for the deal's first, and so on."""
    cards, rules, verdict = file["row"], file["rules"], file["verdict"]
    need(cards and len(DECK & set(cards)) == len(cards), "a card is unknown or repeated")
    need(verdict in ("won", "lost"), "no clear claim")
    (near, winning), letter = RULES[rules], dict(zip(cards, ascii_letters, strict=False))
    deal, last = ascii_letters[: len(cards)], letter[file["last"]] if rules == "revenge" else ""
    match = {letter[a]: {letter[b] for b in cards if a[0] == b[0] or a[1] == b[1]} for a in cards}

    def moves(row: str) -> Iterator[tuple[str, str]]:
        """Each move as its two cards, with the row that it leaves."""
        for i, j in ((i, i + apart) for apart in (near, 3) for i in range(len(row) - apart)):
            if row[j] in match[row[i]]:
                if rules in ("pushpin", "royal-marriage"):
                    yield row[j] + row[i], row[: i + 1] + row[j:]
                    continue
                on_top = "" if rules == "bayan" else row[j]
                yield row[j] + row[i], row[:i] + on_top + row[i + 1 : j] + row[j + 1 :]
                if rules == "relaxed":
                    yield row[i] + row[j], row[:i] + row[i + 1 : j] + row[i] + row[j + 1 :]

    @cache
    def groups(rest: frozenset[str]) -> list[int]:
        """The size of each group of cards that are linked by matches."""
        group = new = set(sorted(rest)[:1])
        while new := {card for known in new for card in match[known] & rest} - group:
            group = group | new
        return [len(group), *groups(rest - group)] if rest else []

    def is_lost(row: str) -> bool:
        if rules == "bayan":
            return any(size % 2 for size in groups(frozenset(row)))
        fixed = 0 if rules == "relaxed" else near
        rest = frozenset(row[fixed:])
        piles = len(groups(rest)) + sum(match[card].isdisjoint(rest) for card in row[:fixed])
        return piles > winning or last not in row or last in list(row[:-1][:2])

    members, row = set(), ""
    for text in file.get("members", []):  # A number stands for so many letters of the one before.
        rest = text.lstrip(digits)
        members.add(row := row[: int(text.removesuffix(rest) or 0)] + rest)
    if verdict == "won":
        row = deal
        for card, onto in file["line"]:
            after = dict(moves(row))
            need(letter[card] + letter[onto] in after, f"the move {[card, onto]!a} is not legal")
            row = after[letter[card] + letter[onto]]
        need(len(row) <= winning and last in row, "the line does not win")
    elif rules in ("pushpin", "royal-marriage"):
        need(len(deal) > 2 and deal[0] + deal[-1] not in members, "the whole row is a member")
        need(all(a + b in members for a, b in pairwise(deal)), "two neighbours are no member")
        for cuts in (cuts for count in (3, 4) for cuts in combinations(deal, count)):
            if cuts[-1] in match[cuts[0]] and all(a + b in members for a, b in pairwise(cuts)):
                need(cuts[0] + cuts[-1] in members, "a span that can be cleared is no member")
    else:
        need(deal in members or is_lost(deal), "the deal is not ruled out")
        for row in members:
            need(len(row) > winning or last not in row, f"the member {row!a} is won")
            is_closed = all(after in members or is_lost(after) for _, after in moves(row))
            need(is_closed, f"a successor of {row!a} is not ruled out")
    ending = f", to end on {file['last']}" if last else ""
    return f"under the rules of {rules}{ending}, this row is {verdict}:\n  {' '.join(cards)}"


def main(paths: list[str]) -> int:
    def refuse(text: str) -> None:
        raise ValueError(f"{text} is no whole number")

    status = 0
    for path in paths:
        try:
            with open(path, "rb") as source:
                file = json.load(source, parse_float=refuse, parse_constant=refuse)
            need(isinstance(file, dict), "a certificate is one JSON object")
            need("row" not in file or "position" not in file, "there are two claims")
            print(f"{path!a}: proved: {check_cards(file) if 'row' in file else check_pegs(file)}")
        except Exception as error:  # noqa: BLE001 (whatever goes wrong, nothing has been proved)
            kind = "a field or a name is missing: " if isinstance(error, KeyError) else ""
            print(f"{path!a}: NOT PROVED: {kind}{error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(__doc__ if sys.argv[1:] in ([], ["--help"]) else main(sys.argv[1:]))
