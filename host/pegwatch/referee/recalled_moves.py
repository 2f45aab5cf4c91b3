"""What the recorded fleets, shots and answers do to a game that is being rebuilt."""

from collections.abc import Sequence
from dataclasses import replace

from pegwatch.board import Seat
from pegwatch.messages import Aimed, CommanderSeen, Destroyed, FleetSeen, Said, Shot
from pegwatch.referee import answers, blame, commanders, fleets, given, losses, rulings
from pegwatch.referee.desk import Desk
from pegwatch.referee.state import Aim, Commander, Peg, Phase, Proof, Ruling
from pegwatch.referee.truth import Found
from pegwatch.rules import Effect, Fleet, Losses, as_ruled, effect_of, move_of, position_after


def fleet(desk: Desk, seen: FleetSeen) -> None:
    seat, side = seen.seat, desk.side(seen.seat)
    _begin(desk)
    if side.given is not None:
        given.keep(desk, seat, seen.vessels, side.given.formation.commander, seen.pins)
        desk.update_side(seat, drift=None)
        return
    look = Fleet(desk.edition, seat, frozenset(seen.holes), frozenset(seen.unseen), frozenset(seen.proven))
    # A dispute over a moved vessel lasts until it is resolved, and what the owner said lasts until a vessel moves.
    disputed = side.drift if side.drift and look.seen != side.drift.fleet.seen else None
    told = side.fleet.told if look.proven > side.fleet.proven or not side.fleet.exact else ()
    desk.update_side(seat, fleet=replace(look, told=told), carried=frozenset(seen.carried), drift=disputed)


def commander(desk: Desk, seen: CommanderSeen) -> None:
    seat, chances = seen.seat, desk.side(seen.seat).commander.chances
    given.station(desk, seat, seen.at)
    if seat in desk.filmed:
        standing = Commander(seen.at, chances=() if seen.ejected else chances, declared=seen.declared)
        desk.update_side(seat, commander=standing)
    desk.update(position=position_after(desk.position, seen))


def aim(desk: Desk, aimed: Aimed) -> None:
    _begin(desk)
    peg = Peg(aimed.by, aimed.holes[0], Proof.ALONE if aimed.pegged else Proof.CALLED, desk.now, desk.now)
    desk.update(aim=Aim(move_of(aimed), aimed.holes, peg, desk.now, aimed.late, named=True))


def shot(desk: Desk, shot: Shot, said: Said | None) -> None:
    """`said` is the event that follows, if it is an answer."""
    _begin(desk)
    move, holes, defender = move_of(shot), tuple(shot.results), shot.by.other
    side, when = desk.side(defender), desk.game.aim.time if desk.game.aim else desk.now
    aim = Aim(move, holes, Peg(shot.by, holes[0], Proof.CALLED, when, when), when, shot.late)
    if said is not None:
        aim = aim._replace(word=said.word, heard=said.heard)
    desk.update(aim=None, shots=shot.number)
    desk.update_side(shot.by, withdrawn=desk.side(shot.by).withdrawn.difference(holes))
    desk.update_side(defender, void=side.void.difference(holes))
    seen, effect = _foretold(desk, shot), _effect(desk, aim, shot)
    if not shot.earlier:
        # How the pegs came is not recorded, so they are given the weakest proof that can still accuse.
        desk.update(cases=tuple(case for case in desk.game.cases if not case.moved_on or case.peg.by is not shot.by))
        blame.open_cases(
            desk, aim._replace(peg=aim.peg._replace(proof=Proof.HAND)), shot.results, seen, fell=shot.commander
        )
    rulings.advance(desk, aim, as_ruled(desk.position, shot, effect))
    if shot.earlier:
        for seat in Seat:
            desk.update_side(seat, skipped=0)
    elif side.testimony is None:
        ruling = Ruling(shot.number, move, effect, seen, side.fleet, side.losses, frozenset(desk.down(defender)))
        desk.update(rulings=(*(each for each in desk.game.rulings if each.move.by is shot.by), ruling))
    commanders.note_shot(desk, aim)


def answer(desk: Desk, said: Said) -> None:
    if said.pegged:
        open_cases = (c for c in desk.game.cases if c.number != said.shot or c.peg.hole not in said.results)
        desk.update(cases=tuple(open_cases))
        return
    for ruling in [ruling for ruling in desk.game.rulings if ruling.number == said.shot]:
        if sinking := answers.learn(desk, answers.keep(desk, ruling, said), said.word):
            losses.believe(desk, said.seat, sinking[0], ruling.down, sinking[1])


def loss(desk: Desk, loss: Destroyed) -> None:
    owner, side = loss.owner, desk.side(loss.owner)
    hits = [hole for hole in desk.fired(owner.other) if hole in side.fleet.seen]
    worked_out = side.losses.after(side.fleet, desk.down(owner), hits[-1]) if hits else side.losses
    desk.update_side(owner, losses=_as_announced(side.fleet, side.losses, worked_out, loss.vessels))
    desk.update(position=position_after(desk.position, loss))


def _begin(desk: Desk) -> None:
    if desk.game.phase is Phase.SETTING_UP:
        desk.update(phase=Phase.PLAYING)


def _foretold(desk: Desk, shot: Shot) -> frozenset[str]:
    owner, side = shot.by.other, desk.side(shot.by.other)
    if owner not in desk.filmed:
        return frozenset(shot.results if side.given else ())
    agreed = (hole for hole, result in shot.results.items() if side.fleet.result(hole) is result)
    return frozenset(h for h in agreed if h not in side.fleet.proven and not fleets.hangs_on_a_plane(desk, owner, h))


def _effect(desk: Desk, aim: Aim, shot: Shot) -> Effect:
    """The recorded one, with the doubts that the referee then had."""
    owner, before, recorded = shot.by.other, desk.side(shot.by.other), effect_of(shot)
    killed = shot.sought is not None and shot.sought in shot.destroyed
    worked_out = rulings.take_effect(desk, aim, Found(shot.results, frozenset((*shot.results, *shot.wreck) * killed)))
    if owner in desk.filmed:
        announced = _as_announced(before.fleet, before.losses, desk.side(owner).losses, shot.destroyed)
        desk.update_side(owner, losses=announced)
    fell = None if worked_out.commander is None and not shot.commander else shot.commander
    return replace(recorded, struck=worked_out.struck or recorded.struck, commander=fell, vague=worked_out.vague)


def _as_announced(fleet: Fleet, before: Losses, worked_out: Losses, names: Sequence[str]) -> Losses:
    known = len(before.destroyed)
    if worked_out.destroyed[known:] == tuple(names):
        return worked_out
    losses = replace(worked_out, destroyed=worked_out.destroyed[:known], sizes=worked_out.sizes[:known])
    for piece in filter(None, (fleet.edition.piece(fleet.seat, name) for name in names)):
        losses = losses.adding(piece.name, fleet.size_of(piece))
    return losses
