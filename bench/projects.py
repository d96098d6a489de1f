"""A project with one class that depends on the jars, for Maven and for Gradle."""

from collections.abc import Sequence
from pathlib import Path

PLUGIN_VERSION = "0.1.0"


def pom(name: str, more: str = "") -> str:
    identity = f"<groupId>bench</groupId><artifactId>{name}</artifactId><version>1</version>"
    return f"<project><modelVersion>4.0.0</modelVersion>{identity}{more}</project>"


def publish(repository: Path, jar: Path) -> None:
    folder = repository / "bench" / jar.stem / "1"
    folder.mkdir(parents=True)
    (folder / f"{jar.stem}-1.jar").symlink_to(jar)
    (folder / f"{jar.stem}-1.pom").write_text(pom(jar.stem))


def project(out: Path, jars: Sequence[Path], main: str) -> None:
    repository = out / "repository"
    for jar in jars:
        publish(repository, jar)
    source = out / "src/main/java/Start.java"
    source.parent.mkdir(parents=True)
    source.write_text(f"class Start {{ public static void main(String[] a) throws Exception {{ {main}.main(a); }} }}")

    dependencies = "".join(
        f"<dependency><groupId>bench</groupId><artifactId>{jar.stem}</artifactId><version>1</version></dependency>"
        for jar in jars
    )
    build = f"""<properties><maven.compiler.release>8</maven.compiler.release></properties>
        <repositories><repository><id>bench</id><url>{repository.as_uri()}</url></repository></repositories>
        <dependencies>{dependencies}</dependencies>
        <build><plugins>
          <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
          <plugin><groupId>classlint</groupId><artifactId>classlint-maven-plugin</artifactId>
            <version>{PLUGIN_VERSION}</version></plugin>
        </plugins></build>"""
    (out / "pom.xml").write_text(pom("project", build))

    (out / "settings.gradle").write_text("pluginManagement { repositories { mavenLocal() } }\n")
    implementation = "".join(f"  implementation 'bench:{jar.stem}:1'\n" for jar in jars)
    (out / "build.gradle").write_text(
        f"plugins {{ id 'java'; id 'classlint' version '{PLUGIN_VERSION}' }}\n"
        f"repositories {{ maven {{ url = '{repository.as_uri()}' }}; mavenLocal() }}\n"
        f"dependencies {{\n{implementation}}}\n"
    )
