"""Times classlint against the inflate floor, in interleaved runs, and prints medians. It builds nothing."""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from scenarios import OPT_IN, SCENARIOS, Bench, Command, Comparison

ROOT = Path(__file__).resolve().parents[1]
ROW = "{:<16} {:>8} {:>8} {:>9} {:>8} {:>10} {:>11}  {}"


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


class RunFailed(Exception):
    pass


def require_whole_job(program: str, status: int, output: Iterable[bytes]) -> None:
    """Both checkers end with 1 for findings. A JVM or a build also does when it fails, and that must not be timed."""
    has_findings = status == 1 and program == "classlint"
    last = b""
    for line in output:
        if line.startswith(b"error[unreadable-input]"):
            raise RunFailed(line.decode(errors="replace").strip())
        has_findings |= status == 1 and b"LinkageCheckResultException" in line
        last = line
    if status != 0 and not has_findings:
        raise RunFailed(f"{program} ended with {status}: {last.decode(errors='replace').strip()}")


def run_once(command: Command, open_files: int | None = None) -> Cost:
    def limit_files() -> None:
        if open_files:
            resource.setrlimit(resource.RLIMIT_NOFILE, (open_files, open_files))

    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=output, preexec_fn=limit_files)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        require_whole_job(Path(command[0]).name, process.returncode, output)
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def median(costs: list[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs)))


def compare(comparison: Comparison, runs: int) -> list[str]:
    pairs = [(run_once(comparison.baseline), run_once(comparison.measured, comparison.open_files)) for _ in range(runs)]
    baseline, measured = (median(list(costs)) for costs in zip(*pairs))
    return [
        f"{measured.cpu:.3f}",
        f"{measured.wall:.3f}",
        f"{measured.wall / measured.cpu:.2f}",
        f"{measured.megabytes:.0f}",
        f"{measured.cpu / baseline.cpu:.2f}x",
        f"{measured.wall / baseline.wall:.2f}x",
        f"{comparison.baseline_name} ({baseline.cpu:.3f} s CPU, {baseline.wall:.3f} s wall)",
    ]


def spark_jars(cache: Path) -> Path:
    prefix = cache / "pyspark"
    if not any(prefix.glob("**/pyspark/jars")):
        fetch = [
            "micromamba",
            "create",
            "-y",
            "-q",
            "--no-deps",
            "-p",
            str(prefix),
            "-c",
            "conda-forge",
            "pyspark=3.5.5",
        ]
        subprocess.run(fetch, check=True)
    return next(prefix.glob("**/pyspark/jars"))


def parse_options() -> argparse.Namespace:
    epilog = f"Scenarios: {', '.join(SCENARIOS)}. Only when named, or with `all`: {', '.join(OPT_IN)}."
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__, epilog=epilog)
    parser.add_argument("scenarios", nargs="*", default=[name for name in SCENARIOS if name not in OPT_IN])
    parser.add_argument("--jars", type=Path, help="a folder of jars; default: pyspark 3.5.5's, fetched with micromamba")
    parser.add_argument("--main", default="org.apache.spark.deploy.SparkSubmit", help="their main class")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the folder with the executables")
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache" / "classlint-bench")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    if options.scenarios == ["all"]:
        options.scenarios = list(SCENARIOS)
    if unknown := [name for name in options.scenarios if name not in SCENARIOS]:
        parser.error(f"unknown scenario {unknown[0]}. {epilog}")
    return options


def main() -> int:
    options = parse_options()
    cache = options.cache.resolve()
    folder = (options.jars or spark_jars(cache)).resolve()
    bench = Bench(options.build.resolve(), cache, sorted(folder.glob("*.jar")), options.main)
    if not bench.jars:
        sys.exit(f"{folder} holds no jars")

    print(ROW.format("scenario", "CPU s", "wall s", "wall/CPU", "peak MB", "CPU ratio", "wall ratio", "against"))
    failed = False
    for name in options.scenarios:
        try:
            print(ROW.format(name, *compare(SCENARIOS[name](bench), options.runs)), flush=True)
        except (RunFailed, OSError, subprocess.CalledProcessError) as problem:
            print(f"{name:<16} failed: {problem}", flush=True)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
