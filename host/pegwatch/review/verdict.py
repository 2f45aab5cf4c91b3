"""What an audit finds, and its form as JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pegwatch.board import Hole, Seat, in_order
from pegwatch.messages import Fault, Offence, Outcome, Refused, Result
from pegwatch.review.fields import if_any
from pegwatch.review.record import Record, Resignation
from pegwatch.rules import Effect, Formation, Position
from pegwatch.views import fault_text, names_of, why_refused


@dataclass(frozen=True)
class Ruling:
    before: Position
    refused: Refused | None = None
    effect: Effect = field(default_factory=Effect)
    next: Seat | None = None
    shot: int | None = None  # the number that people see, from 1; refusals, ejections and passes have none
    fleets: Mapping[Seat, Formation] = field(default_factory=dict)  # as they stand after it
    overruled: bool = False  # the referee's ruling stands, though the fleet on record would give another
    delayed: bool = False  # it differs from the fleet's only in that a sinking is announced after its shot


@dataclass(frozen=True)
class Finding:
    kind: Offence
    against: Seat
    move: int | None = None  # the index in the record; None for a fleet, which is illegal before any move
    at: Hole | None = None
    faults: tuple[Fault, ...] = ()
    contradiction: tuple[int, ...] = ()  # moves whose answers cannot all be true, though any fewer could
    outcome: Outcome | None = None
    unconfirmed: bool = False
    charge: int | None = None  # the index of the move that reports it, if it rests on that alone


@dataclass(frozen=True)
class Verdict:
    record: Record
    rulings: tuple[Ruling, ...]  # one for each entry
    findings: tuple[Finding, ...]
    position: Position  # at the end

    def player(self, seat: Seat) -> str:
        return names_of(self.record.edition.name, self.record.about.players)[seat]

    @property
    def resigned(self) -> bool:
        lines = zip(self.record.entries, self.rulings, strict=True)
        return any(isinstance(line, Resignation) and not ruling.refused for line, ruling in lines)

    def score(self, seat: Seat) -> tuple[int, int]:
        """Its hits, and the holes that it fired on with a known result. The rest of a Seeker's wreck is neither."""
        own = [ruling.effect for line, ruling in zip(self.record.entries, self.rulings, strict=True) if line.by is seat]
        results = [result for effect in own for result in effect.results.values() if result]
        return results.count(Result.HIT), len(results)

    def to_data(self) -> dict[str, Any]:
        return {
            "rulings": [self._ruling(ruling) for ruling in self.rulings],
            "incidents": [_incident(finding) for finding in self.findings],
            "winner": self.position.winner,
        }

    def _ruling(self, ruling: Ruling) -> dict[str, Any]:
        effect, refused = ruling.effect, ruling.refused
        if refused is not None:
            return {"legal": False, "why": why_refused(refused, self.player(refused.by)), "reason": refused.why}
        extras: dict[str, Any]
        extras = {"shot": ruling.shot, "wreck": list(in_order(effect.wreck)), "commander": effect.commander}
        extras["overruled"] = ruling.overruled
        return {
            "legal": True,
            "results": {hole: result for hole, result in effect.results.items() if result},
            "destroyed": list(filter(None, effect.destroyed)),
            "next": ruling.next,
            **if_any(extras),
        }


def _incident(finding: Finding) -> dict[str, Any]:
    extras = {"faults": list(map(fault_text, finding.faults)), "contradiction": list(finding.contradiction)}
    marks = {"outcome": finding.outcome, "unconfirmed": finding.unconfirmed, "reported": finding.charge is not None}
    fixed = {"kind": finding.kind, "against": finding.against, "move": finding.move, "at": finding.at}
    return {**fixed, **if_any(extras), **if_any(marks)}
