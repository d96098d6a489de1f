"""What both plugins must do, shown on the same five modules in a real build of each tool."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import tomllib
import unittest
from pathlib import Path
from typing import Any, ClassVar

HERE = Path(__file__).parent
REPOSITORY = f"-Dmaven.repo.local={os.environ['MAVEN_REPOSITORY']}"
BINARY = os.environ["CLASSLINT"]
TOOLCHAIN = os.environ.get("JDK21") or os.environ["JAVA_HOME"]
PROVENANCE = "snakeyaml 2.0, brought in by collector, won over 1.27, which jackson-dataformat-yaml asked for"
IGNORE = '[[ignore]]\nrule = "missing-method"\nreason = "Known"\n'

Outcome = subprocess.CompletedProcess[str]


def run(command: list[str], folder: Path | None = None) -> Outcome:
    return subprocess.run(command, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)


def toolchain_release() -> int:
    return int(re.findall(r"javac (\d+)", run([f"{TOOLCHAIN}/bin/javac", "-version"]).stdout)[0])


class Builds(unittest.TestCase):
    """The whole build runs once. A test that changes the project runs only the module `conflict` again."""

    tool: ClassVar[str]
    build_file: ClassVar[str]
    reports: ClassVar[str]
    project: ClassVar[Path]
    first: ClassVar[Outcome]
    written: ClassVar[dict[tuple[str, str], str]]

    @classmethod
    def build_all(cls) -> Outcome:
        raise NotImplementedError

    def build_conflict(self, **settings: str) -> Outcome:
        raise NotImplementedError

    def paste(self, build_file: str, snippet: str) -> str:
        raise NotImplementedError

    @classmethod
    def setUpClass(cls) -> None:
        temporary = Path(tempfile.mkdtemp()).resolve()
        cls.addClassCleanup(shutil.rmtree, temporary)
        cls.project = temporary / "Bob's shop"
        shutil.copytree(HERE / cls.tool, cls.project)
        shutil.copytree(HERE / "src", cls.project / "src")
        cls.first = cls.build_all()
        files = cls.project.glob(f"*/{cls.reports}/*")
        cls.written = {(file.relative_to(cls.project).parts[0], file.name): file.read_text() for file in files}
        if sum(name == "report.json" for _, name in cls.written) != 5:
            raise AssertionError(f"not every module was checked:\n{cls.first.stdout}")

    def report(self, module: str, extension: str = "json") -> Any:
        return json.loads(self.written[module, f"report.{extension}"])

    def jars(self, module: str, loader: str) -> list[str]:
        archives = next(each["archives"] for each in self.report(module)["loaders"] if each["name"] == loader)
        return [archive["name"] for archive in archives if archive["name"].endswith(".jar")]

    def change(self, name: str, text: str) -> None:
        file = self.project / name
        if file.exists():
            self.addCleanup(file.write_text, file.read_text())
        else:
            self.addCleanup(file.unlink)
        file.write_text(text)

    def start_jvm(self, deployment: str) -> Outcome:
        path = os.pathsep.join(tomllib.loads(deployment)["classpath"])
        return run([f"{os.environ['JAVA_HOME']}/bin/java", "-cp", path, "example.Main"])

    def assert_passes(self, outcome: Outcome) -> None:
        self.assertEqual(outcome.returncode, 0, outcome.stdout)

    def assert_fails(self, outcome: Outcome, text: str) -> None:
        self.assertNotEqual(outcome.returncode, 0, outcome.stdout)
        self.assertIn(text, outcome.stdout)

    def test_clean_module_passes_and_runs(self) -> None:
        self.assertEqual(self.report("clean")["summary"]["errors"], 0)
        self.assertIn("<html", self.written["clean", "report.html"])
        self.assert_passes(self.start_jvm(self.written["clean", "deployment.toml"]))

    def test_conflict_fails_with_its_dependency_path(self) -> None:
        self.assert_fails(self.first, PROVENANCE)
        self.assertIn(PROVENANCE, self.written["conflict", "report.txt"])
        self.assert_fails(self.start_jvm(self.written["conflict", "deployment.toml"]), "java.lang.NoSuchMethodError")

    def test_printed_snippet_mends_the_conflict(self) -> None:
        (snippet,) = self.report("conflict")["causes"][0]["fix"]["snippets"]
        self.assertEqual(snippet["tool"], self.tool)
        for line in snippet["text"].splitlines():
            self.assertIn(line, self.first.stdout)
        name = f"conflict/{self.build_file}"
        self.change(name, self.paste((self.project / name).read_text(), snippet["text"]))
        self.assert_passes(self.build_conflict())
        self.assert_passes(self.start_jvm((self.project / "conflict" / self.reports / "deployment.toml").read_text()))

    def test_sarif_points_at_the_dependency_that_brought_it_in(self) -> None:
        place = self.report("conflict", "sarif")["runs"][0]["results"][0]["locations"][0]["physicalLocation"]
        self.assertEqual(place["artifactLocation"]["uri"], f"conflict/{self.build_file}")
        lines = (self.project / "conflict" / self.build_file).read_text().splitlines()
        self.assertIn("collector", lines[place["region"]["startLine"] - 1])

    def test_provided_libraries_are_the_parent_and_see_what_they_need(self) -> None:
        self.assertEqual(self.jars("job", "project"), ["jackson-core-2.12.7.jar"])
        self.assertIn("snakeyaml-1.27.jar", self.jars("job", "app"))
        self.assertEqual(self.report("job")["summary"]["errors"], 0)

    def test_jdk_is_the_toolchain(self) -> None:
        self.assertEqual(self.report("job")["jdk"]["release"], toolchain_release())

    def test_war_is_checked_as_packaged(self) -> None:
        self.assertEqual(self.jars("web", "app"), ["jakarta.servlet-api-5.0.0.jar"])
        self.assertRegex(tomllib.loads(self.written["web", "deployment.toml"])["inputs"][0], r"\.war$")
        self.assertIn(PROVENANCE, self.written["web", "report.txt"])
        self.assertIn("brought in by clean", self.written["web", "report.txt"])

    def test_boot_jar_is_checked_as_packaged(self) -> None:
        self.assertIn("BOOT-INF/lib/snakeyaml-2.0.jar", self.written["boot", "report.json"])
        self.assertIn(PROVENANCE, self.written["boot", "report.txt"])

    def test_fail_on_never_reports_and_passes(self) -> None:
        outcome = self.build_conflict(failOn="never")
        self.assert_passes(outcome)
        self.assertIn(PROVENANCE, outcome.stdout)

    def test_skip(self) -> None:
        outcome = self.build_conflict(skip="true")
        self.assert_passes(outcome)
        self.assertNotIn(PROVENANCE, outcome.stdout)

    def test_configuration_at_the_root_applies(self) -> None:
        self.change("classlint.toml", IGNORE)
        self.assert_passes(self.build_conflict())
        self.change("classlint.toml", "[rulez]\n")
        self.assert_fails(self.build_conflict(failOn="never"), "classlint.toml:1")
