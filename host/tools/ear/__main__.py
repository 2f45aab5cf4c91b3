"""`python -m host.tools.ear record FOLDER`, then `train FOLDER`. Needs the extras `clips` and `train`."""

import argparse
from pathlib import Path

import cv2
import torch

from pegwatch.voice.hearing.net import WEIGHTS

from .export import export
from .learning import input_moments, train
from .takes import ENGINES, record, recorded

FILES = {"kokoro": 26, "piper": 55, "flite": 35, "espeak": 55}  # of a hundred takes each


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["record", "train"])
    parser.add_argument("folder", type=Path, help="holds the takes")
    parser.add_argument("--voices", type=Path, metavar="FOLDER", help="Kokoro's voices on disk, in place of the hub's")
    parser.add_argument("--steps", type=int, default=7000)
    parser.add_argument("--rate", type=float, default=1.8e-4)
    parser.add_argument("--half", action="store_true", help="train in bfloat16: quicker if the processor has it")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the net's file (default: the one that ships)")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    if arguments.job == "record":
        for engine, files in FILES.items():
            record(arguments.folder, engine, range(files), arguments.voices)
        return
    takes = {engine: recorded(arguments.folder, engine) for engine in ENGINES}
    if lacking := [engine for engine in takes if not takes[engine]]:
        parser.error(f"{arguments.folder} has no takes by {lacking[0]}; record them first")
    net = train(takes, arguments.steps, arguments.rate, arguments.folder / "checkpoint.pt", arguments.half)
    export({name: value.numpy() for name, value in net.state_dict().items()}, input_moments(net, takes), arguments.out)


if __name__ == "__main__":
    main()
