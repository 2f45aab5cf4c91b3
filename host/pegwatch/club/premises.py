"""What all the tables of one host share."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pegwatch.board import Seat
from pegwatch.club.host_ear import HostEar
from pegwatch.club.webcams import Webcams
from pegwatch.journal import Journal
from pegwatch.table.announcer import Manner


@dataclass(frozen=True)
class Premises:
    journal: Journal
    manner: Manner = field(default_factory=Manner)
    webcams: Webcams = field(default_factory=Webcams)
    ports: Mapping[Seat, str] = field(default_factory=dict)  # of sensor boards that are not found by themselves
    microphone: HostEar | None = None
