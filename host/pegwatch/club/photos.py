"""Reads a fleet from one hand-held photo, for its owner to confirm."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from itertools import islice

from pegwatch.board import Board, Grid, Hole, Seat, in_order
from pegwatch.club.errors import BusyError
from pegwatch.club.sighting import Sighting, Taps, in_pixels, sighting_of, tips_for
from pegwatch.errors import PegwatchError
from pegwatch.messages import ABOARD, Content, Piece, Unsure
from pegwatch.rules import Edition, Vessel, faults, namings, splits
from pegwatch.sensors import Picture, decode_photo
from pegwatch.vision import Found, read_still
from pegwatch.vision.fit import Array
from pegwatch.vision.terrain import doubt_card

MOST_SPLITS = 40  # vessels that touch can be parted in thousands of ways, and their owner corrects the guess anyway
MOST_WAITING = 4  # photos; they are read one at a time, as the largest takes 600 MB
_waiting, _reading = threading.Semaphore(MOST_WAITING), threading.Lock()


@dataclass(frozen=True)
class FleetPhoto:
    sighting: Sighting
    found: bool  # the grid that holds the fleet
    decks: Sequence[Hole] = ()
    unsure: Sequence[Hole] = ()
    vessels: Mapping[str, Sequence[Hole]] | None = None  # the likeliest names, for as many as can be told
    commander: Hole | None = None


@contextmanager
def developed(upload: bytes) -> Iterator[Picture]:
    if not _waiting.acquire(blocking=False):
        raise BusyError("the host is reading other photos; try again in a moment")
    try:
        with _reading:
            yield decode_photo(BytesIO(upload), "the photo")
    finally:
        _waiting.release()


def read_grids(
    picture: Picture, boards: Mapping[Grid, Board], taps: Taps, correction: Array | None
) -> dict[Grid, Found]:
    if strange := taps.keys() - boards.keys():
        raise PegwatchError(f"this edition has no {min(strange)} grid")
    return read_still(picture, boards, in_pixels(taps, picture), correction)


def advised_sighting(picture: Picture, found: Mapping[Grid, Found], more_tips: Sequence[str] = ()) -> Sighting:
    grids = {grid: (seen.fit, seen.holes) for grid, seen in found.items()}
    return sighting_of(picture, grids, [*tips_for(picture, grids), *more_tips])


def find_fleet(picture: Picture, edition: Edition, seat: Seat, taps: Taps, correction: Array | None) -> Found | None:
    grid, boards = edition.fleet_grid, edition.grids(seat)
    found = read_grids(picture, boards, taps, correction)
    if found and grid not in found:  # seen from straight above, the flat grid looks like the upright one
        [lone] = advised_sighting(picture, found).grids.values()
        corners = {grid: [lone.holes[hole][:2] for hole in boards[grid].corners]}
        found = read_grids(picture, {grid: boards[grid]}, corners, correction)
        found = found if any(sight in ABOARD for sight in found[grid].holes.values()) else {}
    return found.get(grid)


def fleet_photo(picture: Picture, found: Found | None, edition: Edition, seat: Seat) -> FleetPhoto:
    if found is None:
        return FleetPhoto(sighting_of(picture, {}), found=False)
    fit, holes = found.fit, found.holes
    home = {hole: holes[hole] for hole in in_order(edition.home(seat))}
    decks = [hole for hole, sight in home.items() if sight in ABOARD]
    doubt = doubt_card(picture, fit, holes, edition.card, seat) if edition.card else None
    return FleetPhoto(
        advised_sighting(picture, {edition.fleet_grid: found}, [doubt] if doubt else []),
        True,
        decks,
        [hole for hole, sight in home.items() if isinstance(sight, Unsure)],
        {name: in_order(vessel) for name, vessel in name_vessels(edition, seat, frozenset(decks)).items()},
        next((hole for hole in decks if home[hole] is Content.COMMANDER and edition.commanders), None),
    )


def name_vessels(edition: Edition, seat: Seat, decks: frozenset[Hole]) -> dict[str, Vessel]:
    """A whole fleet if the holes make one; else each group of holes that can be one vessel."""
    pieces = edition.pieces[seat]

    def misfits(vessels: Sequence[Vessel]) -> int:
        return sum(not edition.suits(piece, vessel) for piece, vessel in zip(pieces, vessels, strict=True))

    def can_be(piece: Piece, vessel: Vessel) -> bool:
        return all(fault.vessel != piece.name for fault in faults(edition, seat, {piece.name: vessel}))

    some = islice(splits(edition.board, pieces, decks), MOST_SPLITS)
    fleets = (order for split in some for order in namings(pieces, split))
    for fleet in sorted(fleets, key=misfits):
        if all(map(can_be, pieces, fleet)):
            return {piece.name: vessel for piece, vessel in zip(pieces, fleet, strict=True)}
    named: dict[str, Vessel] = {}
    for group in edition.board.groups(decks):
        fitting = [piece for piece in pieces if piece.name not in named and can_be(piece, group)]
        if fitting:
            named[max(fitting, key=lambda piece: edition.suits(piece, group)).name] = group
    return named
