"""What is timed, and against what."""

import hashlib
import json
import multiprocessing
import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import inputs
import projects

Command = Sequence[str | Path]

LINKAGE_CHECKER_POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>bench</groupId><artifactId>bench</artifactId><version>1</version><dependencies><dependency>
<groupId>com.google.cloud.tools</groupId><artifactId>dependencies</artifactId><version>1.5.15</version>
</dependency></dependencies></project>"""


@dataclass
class Comparison:
    measured: Command
    baseline: Command
    baseline_name: str = "floor"
    open_files: int | None = None


@dataclass
class Bench:
    build: Path
    cache: Path
    jars: list[Path]
    main: str

    def generated(self, generate: Callable[[Path, Sequence[Path], str], None]) -> Path:
        key = hashlib.sha256(repr((self.main, [(jar, jar.stat().st_mtime) for jar in self.jars])).encode()).hexdigest()
        out = self.cache / f"{generate.__name__}-{key[:8]}"
        done = out.with_suffix(".done")
        if not done.exists():
            shutil.rmtree(out, ignore_errors=True)
            out.mkdir(parents=True)
            # Elsewhere, because a child's peak memory starts from its parent's.
            worker = multiprocessing.Process(target=generate, args=(out, self.jars, self.main))
            worker.start()
            worker.join()
            if worker.exitcode != 0:
                raise SystemExit(f"could not generate {out}")
            done.touch()
        return out

    def versus_floor(self, *arguments: str | Path, jars: Sequence[Path] = ()) -> Comparison:
        return Comparison(
            [self.build / "classlint", *arguments], [self.build / "classlint-floor", *(jars or self.jars)]
        )

    def on_path(self, *arguments: str | Path, path: Sequence[Path] = ()) -> Comparison:
        class_path = os.pathsep.join(map(str, path or self.jars))
        return self.versus_floor(*arguments, "--class-path", class_path, "--main", self.main)


def input_layer(bench: Bench) -> Comparison:
    return Comparison([bench.build / "classlint-read", *bench.jars], bench.versus_floor().baseline)


def own_jars_as_application(bench: Bench) -> Comparison:
    prefix = inputs.holder_of(bench.main, bench.jars).name.split("-")[0]
    return bench.on_path("check", *(f"--app={jar}" for jar in bench.jars if jar.name.startswith(prefix)))


def explain_worst_finding(bench: Bench) -> Comparison:
    """A log that matches a finding costs more than one that does not, since fixes are tried."""
    bench.cache.mkdir(parents=True, exist_ok=True)
    log = bench.cache / "trace.txt"
    # Elsewhere, because a child's peak memory starts from its parent's.
    with multiprocessing.Pool(1) as pool:
        log.write_text(pool.apply(trace_of_worst_finding, [bench.on_path("check", "--format", "json").measured]))
    return bench.on_path("explain", log)


def trace_of_worst_finding(check: Command) -> str:
    findings = json.loads(subprocess.run(check, capture_output=True, check=False).stdout)["findings"]
    worst = next(finding for finding in findings if finding["jvm_error"])
    return f"{worst['jvm_error']}: {worst['message']}\n"


def fat_jar(bench: Bench) -> Comparison:
    jar = bench.generated(inputs.fat_jar) / "fat.jar"
    return bench.versus_floor("check", jar, "--main", bench.main, jars=[jar])


def twenty_applications(bench: Bench) -> Comparison:
    return bench.versus_floor("check", *sorted(bench.generated(inputs.applications).iterdir()), "--container", "tomcat")


def many_jars(bench: Bench) -> Comparison:
    folder = bench.generated(inputs.many_jars)
    comparison = bench.versus_floor("check", folder, "--main", bench.main, jars=sorted(folder.iterdir()))
    comparison.open_files = 256
    return comparison


def ten_times(bench: Bench) -> Comparison:
    tenfold = bench.versus_floor("check", "--config", bench.generated(inputs.ten_times) / "classlint.toml")
    return Comparison(tenfold.measured, bench.on_path("check").measured, "check")


def three_small_jars(bench: Bench) -> Comparison:
    check = bench.versus_floor("check", *inputs.smallest(bench.jars, 3))
    return Comparison(check.measured, ["java", "-version"], "java -version")


def linkage_checker(bench: Bench) -> Comparison:
    folder = bench.cache / "linkage-checker"
    if not (folder / "lib").exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "pom.xml").write_text(LINKAGE_CHECKER_POM)
        subprocess.run(["mvn", "-q", "dependency:copy-dependencies", "-DoutputDirectory=lib"], cwd=folder, check=True)
    main = "com.google.cloud.tools.opensource.classpath.LinkageCheckerMain"
    checker = ["java", "-cp", str(folder / "lib" / "*"), main, "-j", ",".join(map(str, bench.jars))]
    return Comparison(checker, bench.on_path("check").measured, "check")


def with_plugin(build: Command, prefix: str) -> Comparison:
    """The same build with and without the check. A first one resolves, compiles and starts what it needs."""
    if repository := os.environ.get("MAVEN_REPOSITORY"):
        build = [*build, f"-Dmaven.repo.local={repository}"]
    checked = [*build, f"{prefix}classlint.failOn=never"]
    subprocess.run(checked, check=True, capture_output=True)
    return Comparison(checked, [*build, f"{prefix}classlint.skip=true"], "the build alone")


def maven_plugin(bench: Bench) -> Comparison:
    return with_plugin(["mvn", "-q", "-f", bench.generated(projects.project), "compile", "classlint:check"], "-D")


def gradle_plugin(bench: Bench) -> Comparison:
    """The daemon does the work, so only the wall time tells."""
    gradle = os.environ.get("GRADLE", "gradle")
    return with_plugin([gradle, "-q", "-p", bench.generated(projects.project), "classlint", "--rerun"], "-P")


def check_as(report_format: str) -> Callable[[Bench], Comparison]:
    return lambda bench: bench.on_path("check", "--format", report_format)


SCENARIOS: dict[str, Callable[[Bench], Comparison]] = {
    "check": lambda b: b.on_path("check"),
    "input-layer": input_layer,
    "all-application": own_jars_as_application,
    **{name: check_as(name) for name in ("json", "html", "sarif", "junit", "gitlab", "markdown")},
    "which": lambda b: b.on_path("which", b.main),
    "triggers": lambda b: b.on_path("triggers", b.main),
    "trace": lambda b: b.on_path("trace"),
    "explain": explain_worst_finding,
    "diff": lambda b: b.versus_floor(
        "diff", *(b.generated(inputs.one_changed_jar) / f for f in ("old.toml", "new.toml"))
    ),
    "fat-jar": fat_jar,
    "class-folders": lambda b: b.on_path("check", path=sorted(b.generated(inputs.class_folders).iterdir())),
    "war": lambda b: b.versus_floor("check", b.generated(inputs.war) / "app.war", "--main", b.main),
    "boot-jar": lambda b: b.versus_floor("check", b.generated(inputs.boot_jar) / "boot.jar"),
    "20-applications": twenty_applications,
    "200-loaders": lambda b: b.versus_floor("check", "--config", b.generated(inputs.many_loaders) / "classlint.toml"),
    "5000-jars": many_jars,
    "small": three_small_jars,
    "ten-times": ten_times,
    "linkage-checker": linkage_checker,
    "maven-plugin": maven_plugin,
    "gradle-plugin": gradle_plugin,
}
# These take minutes, or need scripts/install-plugins, so they run only when named.
OPT_IN = ("ten-times", "linkage-checker", "maven-plugin", "gradle-plugin")
