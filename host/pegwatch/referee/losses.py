"""Announces what is destroyed once that is certain, and asks the owner when touching vessels leave it open."""

from collections.abc import Iterable, Set
from dataclasses import replace

from pegwatch.board import Hole, Seat
from pegwatch.messages import Destroyed, Result, Topic
from pegwatch.referee.desk import Desk
from pegwatch.referee.truth import NOTHING
from pegwatch.rules import Effect, Fleet


def take_hits(desk: Desk, owner: Seat, effect: Effect, killed: str | None) -> Effect:
    """Add the vessels that are newly known to be destroyed, and the name of the one hit where it is due and certain."""
    if not effect.hits:
        return replace(effect, vague=desk.position.forces[owner].vague)
    desk.stop_asking(Topic.WHAT_SANK, owner)
    before, down = desk.side(owner).losses, desk.down(owner) | effect.wreck
    if killed:
        believe(desk, owner, effect.hits[0], down.union(effect.hits), killed)
    fleet, losses = desk.side(owner).standing, desk.side(owner).losses
    for hole in effect.hits:
        down.add(hole)
        losses = (losses.name_hit(fleet, hole) if desk.edition.names_hits else losses).after(fleet, down, hole)
    if killed and killed not in losses.destroyed:  # the fleet was seen too badly to show it
        losses = losses.adding(killed, len(effect.wreck) + 1)
    if _beaten(desk, owner, effect, down):
        losses = losses.total(fleet)
    desk.update_side(owner, losses=losses)
    struck = tuple(losses.names[hole] for hole in effect.hits if hole in losses.names)
    destroyed = losses.destroyed[len(before.destroyed) :]
    return replace(effect, destroyed=destroyed, struck=struck, vague=_vague(fleet, down, len(losses.destroyed)))


def ask_if_in_doubt(desk: Desk, owner: Seat, hits: Iterable[Hole]) -> None:
    """Once for all the hits of a bomb or column that may have sunk the same vessel."""
    side, down = desk.side(owner), desk.down(owner)
    fleet, asked = side.standing, []
    for hole in hits:
        sunk = {vessel for vessel in fleet.vessels_at(hole) if vessel <= down}
        afloat = len(sunk) < len(fleet.vessels_at(hole))
        if len(set(map(len, sunk))) + afloat > 1 and len(fleet.sinkings(down)) != 1 and sunk not in asked:
            asked.append(sunk)
            like = {piece for vessel in sunk for piece in fleet.pieces_like(vessel)}
            names = [piece.name for piece in fleet.pieces if piece in like and piece.name not in side.losses.destroyed]
            desk.ask(owner, Topic.WHAT_SANK, names + [NOTHING] * afloat, hole)


def hear_owner(desk: Desk, owner: Seat, hole: Hole, name: str, down: Set[Hole]) -> None:
    """The owner says what a hit destroyed, at a time when `down` were all the holes hit."""
    before = desk.side(owner).losses
    believe(desk, owner, hole, down, name)
    side = desk.side(owner)
    losses = side.losses.after(side.standing, desk.down(owner), hole)
    desk.update_side(owner, losses=losses)
    if destroyed := losses.destroyed[len(before.destroyed) :]:
        desk.update(position=desk.position.losing(owner, len(destroyed)))
        desk.say(Destroyed(owner, destroyed))


def believe(desk: Desk, owner: Seat, hole: Hole, down: Set[Hole], name: str) -> None:
    side = desk.side(owner)
    fleet = side.standing.heard(hole, down, desk.edition.piece(owner, name))
    losses = side.losses if name == NOTHING else side.losses.told(hole, name)
    if side.drift is not None and side.drift.moves:
        desk.update_side(owner, losses=losses, drift=side.drift._replace(fleet=fleet))
    else:
        desk.update_side(owner, losses=losses, fleet=fleet, drift=side.drift and side.drift._replace(fleet=fleet))


def _beaten(desk: Desk, owner: Seat, effect: Effect, down: Set[Hole]) -> bool:
    """The count of hits ends a game whose fleet was never seen well."""
    side = desk.side(owner)
    hits = list(desk.fired(owner.other).values()).count(Result.HIT) + len(effect.hits) + len(effect.wreck)
    illegal = side.legal is False and side.standing.seen & desk.edition.home(owner) <= down
    return hits >= side.standing.sizes[-1] or side.standing.lost(down) or illegal


def _vague(fleet: Fleet, down: Set[Hole], announced: int) -> bool:
    return not fleet.well_split or any(len(sunk) > announced for sunk in fleet.sinkings(down))
