"""The Maven plugin, in a parallel build of several modules."""

import re

import builds
from builds import IGNORE, REPOSITORY, TOOLCHAIN, Outcome


class Maven(builds.Builds):
    tool = "maven"
    build_file = "pom.xml"
    reports = "target/classlint"

    @classmethod
    def maven(cls, *arguments: str) -> Outcome:
        return builds.run(["mvn", "--batch-mode", "--no-transfer-progress", REPOSITORY, *arguments], cls.project)

    @classmethod
    def build_all(cls) -> Outcome:
        (cls.project / "toolchains.xml").write_text(
            "<toolchains><toolchain><type>jdk</type><provides><version>1</version></provides>"
            f"<configuration><jdkHome>{TOOLCHAIN}</jdkHome></configuration></toolchain></toolchains>"
        )
        return cls.maven("--threads", "2", "--fail-at-end", "--toolchains", "toolchains.xml", "verify")

    def build_conflict(self, **settings: str) -> Outcome:
        properties = [f"-Dclasslint.{name}={value}" for name, value in settings.items()]
        return self.maven("--projects", "conflict", "classlint:check", *properties)

    def paste(self, build_file: str, snippet: str) -> str:
        return build_file.replace("</project>", snippet + "</project>")

    def test_only_the_broken_modules_fail(self) -> None:
        self.assertCountEqual(re.findall(r"(\w+) \.+ FAILURE", self.first.stdout), ["conflict", "web", "boot"])

    def test_order_is_that_of_maven(self) -> None:
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath"
        self.assert_passes(self.maven("--projects", "conflict", goal, "-Dmdep.outputFile=path.txt"))
        path = (self.project / "conflict/path.txt").read_text().split(":")
        self.assertEqual(self.jars("conflict", "app"), [jar.rsplit("/")[-1] for jar in path])

    def test_baseline(self) -> None:
        self.assert_passes(self.build_conflict(baseline="known.json", updateBaseline="true"))
        self.assertIn("missing-method", (self.project / "conflict/known.json").read_text())
        self.assert_passes(self.build_conflict(baseline="known.json"))

    def test_named_configuration(self) -> None:
        self.change("conflict/lint.toml", IGNORE)
        self.assert_passes(self.build_conflict(config="lint.toml"))

    def test_uncompiled_project_does_not_pass(self) -> None:
        (self.project / "conflict/target").rename(self.project / "conflict/built")
        self.addCleanup((self.project / "conflict/built").rename, self.project / "conflict/target")
        self.assert_fails(self.build_conflict(), "not compiled yet")

    def test_unsupported_platform_needs_a_local_binary(self) -> None:
        command = ["--offline", "-Dos.arch=sparc", "--projects", "conflict", "classlint:check"]
        self.assert_fails(self.maven(*command), "binary for linux-sparc")
        self.assert_fails(self.maven(*command, f"-Dclasslint.executable={builds.BINARY}"), builds.PROVENANCE)
