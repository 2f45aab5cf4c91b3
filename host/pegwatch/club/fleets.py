"""How a fleet that no camera watches gets to the referee."""

from collections.abc import Mapping, Sequence

from pegwatch.board import Hole, Seat
from pegwatch.club.errors import NotNowError
from pegwatch.club.match import Match
from pegwatch.club.photos import FleetPhoto, developed, find_fleet, fleet_photo
from pegwatch.club.sighting import Taps
from pegwatch.errors import PegwatchError
from pegwatch.messages import Audience, FleetFaults, FleetGiven, FleetShown, Witness
from pegwatch.sensors import Frame, Picture
from pegwatch.table.switches import BoardFeed
from pegwatch.vision import Found


def read(match: Match, seat: Seat, photo: bytes, corners: Taps) -> FleetPhoto:
    with developed(photo) as picture:
        return fleet_photo(picture, _find(match, seat, picture, corners), match.table.settings.edition, seat)


def give(match: Match, seat: Seat, vessels: Mapping[str, tuple[Hole, ...]], commander: Hole | None) -> None:
    _expect_given(match, seat)
    for event in match.tell(seat, lambda time: FleetGiven(seat, time, vessels, commander)):
        if isinstance(event.fact, FleetFaults) and event.fact.faults:
            raise PegwatchError(match.story.text(event, Audience.only(seat)))


def show(match: Match, seat: Seat, photo: bytes, corners: Taps) -> FleetPhoto:
    _expect_given(match, seat)
    if not match.table.over:
        raise NotNowError("the closing photo comes once the game is won")
    with developed(photo) as picture:
        found = _find(match, seat, picture, corners)
        seen = fleet_photo(picture, found, match.table.settings.edition, seat)
        if found is not None:
            with match.sitting.evidence.showing(seat, Frame(match.table.clock(), picture), found):
                match.tell(seat, lambda time: FleetShown(seat, time, frozenset(seen.decks), frozenset(seen.unsure)))
    return seen


def muster(board: BoardFeed, step: str, holes: Sequence[Hole]) -> None:
    if step == "commander" and len(holes) != 1:
        raise PegwatchError("the commander stands in one hole")
    steps = {
        "choose": lambda: board.choose(holes),
        "commander": lambda: board.place_commander(holes[0]),
        "confirm": board.confirm,
        "again": board.start_again,
    }
    steps[step]()


def _find(match: Match, seat: Seat, picture: Picture, corners: Taps) -> Found | None:
    return find_fleet(picture, match.table.settings.edition, seat, corners, match.sitting.stations[seat].correction)


def _expect_given(match: Match, seat: Seat) -> None:
    if match.table.settings.witnesses.get(seat) is not Witness.GIVEN:
        raise NotNowError("this is for a seat whose source is a photo or taps")
