"""Compares `classlint trace` with the log of a real run, on JDK 17 or later. The JDK's own classes are left out."""

import argparse
import json
import re
import subprocess
import tempfile
from pathlib import Path

Event = tuple[str, str]

LOAD = re.compile(r"^(\S+) source: (?:file|jar):", re.MULTILINE)
INITIALIZE = re.compile(r"Initializing '([^']+)'")


def observe(jdk: Path, class_path: str, main: str) -> set[Event]:
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "classes.log"
        option = f'-Xlog:class+load,class+init:file="{log}":none:filecount=0'
        subprocess.run([str(jdk / "bin" / "java"), option, "-cp", class_path, main], check=True, capture_output=True)
        text = log.read_text(encoding="utf-8")
    loaded = set(LOAD.findall(text))
    initialized = {name.replace("/", ".") for name in INITIALIZE.findall(text)} & loaded
    return {("load", name) for name in loaded} | {("initialize", name) for name in initialized}


def predict(classlint: str, jdk: Path, class_path: str, main: str) -> dict[Event, bool]:
    """Each event, and whether it is certain."""
    command = [classlint, "trace", "--jdk", str(jdk), "-cp", class_path, "--main", main, "--format", "json"]
    events = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["events"]
    return {(event["event"], event["class"]): event["certain"] for event in events}


def share(label: str, events: set[Event], among: set[Event]) -> str:
    hits = len(events & among)
    return f"{label}: {hits} of {len(events)} ({hits / max(len(events), 1):.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("class_path")
    parser.add_argument("main")
    parser.add_argument("--jdk", type=Path, required=True)
    parser.add_argument("--classlint", default="build/classlint")
    parser.add_argument("--verbose", action="store_true", help="list the events that are wrong or missed")
    arguments = parser.parse_args()
    happened = observe(arguments.jdk, arguments.class_path, arguments.main)
    predicted = predict(arguments.classlint, arguments.jdk, arguments.class_path, arguments.main)
    certain = {event for event, is_certain in predicted.items() if is_certain}
    print(share("Certain events that happen", certain, happened))
    print(share("Possible events that happen", set(predicted) - certain, happened))
    print(share("Real events that are predicted", happened, set(predicted)))
    if arguments.verbose:
        for label, events in (("wrong", certain - happened), ("missed", happened - set(predicted))):
            for kind, name in sorted(events):
                print(label, kind, name)


if __name__ == "__main__":
    main()
