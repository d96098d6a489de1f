"""The Gradle plugin, in a parallel build of several projects with the configuration cache."""

import os
import re
import tomllib

import builds
from builds import IGNORE, REPOSITORY, TOOLCHAIN, Outcome

SCRIPT = "conflict/build.gradle"


class Gradle(builds.Builds):
    tool = "gradle"
    build_file = "build.gradle"
    reports = "build/reports/classlint"

    @classmethod
    def gradle(cls, *arguments: str) -> Outcome:
        toolchain = [f"-Ptoolchain={builds.toolchain_release()}", f"-Dorg.gradle.java.installations.paths={TOOLCHAIN}"]
        return builds.run([os.environ["GRADLE"], "--console=plain", REPOSITORY, *toolchain, *arguments], cls.project)

    @classmethod
    def build_all(cls) -> Outcome:
        return cls.gradle("--continue", "check")

    def build_conflict(self, **settings: str) -> Outcome:
        return self.gradle(":conflict:check", *(f"-Pclasslint.{name}={value}" for name, value in settings.items()))

    def paste(self, build_file: str, snippet: str) -> str:
        return build_file + snippet

    def configure(self, settings: str) -> None:
        self.change(SCRIPT, (self.project / SCRIPT).read_text() + f"tasks.classlint {{ {settings} }}\n")

    def test_only_the_broken_projects_fail(self) -> None:
        failed = set(re.findall(r":(\w+):classlint FAILED", self.first.stdout))
        self.assertEqual(failed, {"conflict", "web", "boot"})

    def test_second_run_is_up_to_date_from_the_configuration_cache(self) -> None:
        self.assert_passes(self.gradle(":clean:check", ":job:check"))
        second = self.gradle("--warning-mode=fail", ":clean:check", ":job:check")
        self.assert_passes(second)
        for text in ("Reusing configuration cache", ":clean:classlint UP-TO-DATE", ":job:classlint UP-TO-DATE"):
            self.assertIn(text, second.stdout)

    def test_baseline_is_an_input(self) -> None:
        self.configure("baseline = file('known.json')")
        self.assert_passes(self.gradle(":conflict:classlint", "--update-baseline"))
        self.assert_passes(self.build_conflict())
        (self.project / "conflict/known.json").unlink()
        self.assert_fails(self.build_conflict(), "known.json does not exist")
        self.assert_passes(self.gradle(":conflict:classlint", "--update-baseline"))
        self.assert_passes(self.build_conflict())

    def test_application_has_only_its_run_time_path_and_its_own_options(self) -> None:
        script = (self.project / SCRIPT).read_text()
        settings = """
            apply plugin: 'application'
            application.applicationDefaultJvmArgs = ['-javaagent:HOME/a.jar', '--add-opens', 'java.base/a=ALL-UNNAMED']
            dependencies { compileOnly 'org.yaml:snakeyaml:1.27' }
        """
        self.change(SCRIPT, script + settings)
        self.assert_fails(self.build_conflict(), "NoSuchMethodError")
        written = tomllib.loads((self.project / "conflict" / self.reports / "deployment.toml").read_text())
        self.assertNotIn("loader", written)
        self.assertEqual(written["jvm-options"], ["--add-opens", "java.base/a=ALL-UNNAMED"])

    def test_ear_is_checked_as_packaged(self) -> None:
        settings = "apply plugin: 'ear'\ndependencies { deploy project(path: ':web', configuration: 'archives') }\n"
        self.change(SCRIPT, (self.project / SCRIPT).read_text() + settings)
        self.assert_fails(self.build_conflict(), "conflict.ear")

    def test_change_in_an_extended_configuration_is_seen(self) -> None:
        self.configure("config = file('lint.toml')")
        self.change("conflict/lint.toml", 'extend = "../common.toml"\n')
        self.change("common.toml", IGNORE)
        self.assert_passes(self.build_conflict())
        self.change("common.toml", "")
        self.assert_fails(self.build_conflict(), builds.PROVENANCE)

    def test_absent_binary_needs_a_local_one(self) -> None:
        self.change(SCRIPT, (self.project / SCRIPT).read_text() + "repositories { mavenCentral() }\n")
        self.assert_fails(self.gradle("--offline", ":conflict:check"), "No repository of this build has a classlint")
        self.assert_fails(self.build_conflict(executable=builds.BINARY), builds.PROVENANCE)
