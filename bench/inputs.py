"""Repackages a folder of jars as each kind of input. Every generator fills the empty folder that it is given."""

import json
import re
import shutil
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path

Files = Iterable[tuple[str, bytes]]

APPLICATIONS = 20
LOADERS = 200
MANY_JARS = 5000
COPY_LETTERS = "ABCDEFGHI"
WEB_XML = ("WEB-INF/web.xml", b"<web-app/>")


def files_of(jar: Path) -> Iterator[tuple[str, bytes]]:
    """Without signature files, which repackaging would break."""
    with zipfile.ZipFile(jar) as archive:
        for entry in archive.infolist():
            if not entry.is_dir() and not re.fullmatch(r"META-INF/[^/]+\.(SF|RSA|DSA|EC)", entry.filename):
                yield entry.filename, archive.read(entry)


def names_of(jar: Path) -> list[str]:
    with zipfile.ZipFile(jar) as archive:
        return archive.namelist()


def merged(jars: Sequence[Path]) -> Iterator[tuple[str, bytes]]:
    seen = {"META-INF/MANIFEST.MF"}
    for jar in jars:
        for name, content in files_of(jar):
            if name not in seen:
                seen.add(name)
                yield name, content


def write_zip(path: Path, files: Files, method: int = zipfile.ZIP_DEFLATED) -> None:
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files:
            archive.writestr(name, content)


def write_config(path: Path, jars: Sequence[Path], mains: Sequence[str], loaders: str = "") -> None:
    entries = "".join(f'[[entry]]\nloader = "app"\nmain = "{main}"\n' for main in mains)
    path.write_text(f"classpath = {json.dumps([str(jar) for jar in jars])}\n{entries}{loaders}")


def holder_of(main: str, jars: Sequence[Path]) -> Path:
    return next(jar for jar in jars if main.replace(".", "/") + ".class" in names_of(jar))


def smallest(jars: Sequence[Path], count: int) -> list[Path]:
    """Of those that hold a library's worth of classes."""
    libraries = (jar for jar in sorted(jars, key=lambda jar: jar.stat().st_size) if len(names_of(jar)) >= 50)
    return [jar for jar, _ in zip(libraries, range(count))]


def fat_jar(out: Path, jars: Sequence[Path], _main: str) -> None:
    write_zip(out / "fat.jar", merged(jars))


def class_folders(out: Path, jars: Sequence[Path], _main: str) -> None:
    for jar in jars:
        shutil.unpack_archive(jar, out / jar.stem, "zip")


def libraries(folder: str, jars: Sequence[Path]) -> Iterator[tuple[str, bytes]]:
    return ((f"{folder}/{jar.name}", jar.read_bytes()) for jar in jars)


def war(out: Path, jars: Sequence[Path], _main: str) -> None:
    write_zip(out / "app.war", [WEB_XML, *libraries("WEB-INF/lib", jars)])


def boot_jar(out: Path, jars: Sequence[Path], main: str) -> None:
    manifest = f"Main-Class: org.springframework.boot.loader.launch.JarLauncher\nStart-Class: {main}\n"
    files = [("META-INF/MANIFEST.MF", manifest.encode()), *libraries("BOOT-INF/lib", jars)]
    write_zip(out / "boot.jar", files, zipfile.ZIP_STORED)


def applications(out: Path, jars: Sequence[Path], _main: str) -> None:
    for number in range(APPLICATIONS):
        write_zip(out / f"app{number}.war", [WEB_XML, *libraries("WEB-INF/lib", jars[number::APPLICATIONS])])


def many_jars(out: Path, jars: Sequence[Path], _main: str) -> None:
    files = list(merged(jars))
    for number in range(MANY_JARS):
        part = files[len(files) * number // MANY_JARS : len(files) * (number + 1) // MANY_JARS]
        write_zip(out / f"part{number:04}.jar", [("META-INF/MANIFEST.MF", b"Manifest-Version: 1.0\n"), *part])


def many_loaders(out: Path, jars: Sequence[Path], main: str) -> None:
    own = json.dumps([str(jar) for jar in smallest(jars, 1)])
    tables = (f'[[loader]]\nname = "l{n}"\ndelegation = "child-first"\nclasspath = {own}\n' for n in range(LOADERS))
    write_config(out / "classlint.toml", jars, [main], "".join(tables))


def one_changed_jar(out: Path, jars: Sequence[Path], main: str) -> None:
    """The new version of the jar has lost every tenth file."""
    holder = holder_of(main, jars)
    others = sorted((jar for jar in jars if jar != holder), key=lambda jar: jar.stat().st_size)
    changed = others[len(others) * 3 // 4]
    write_zip(out / changed.name, (file for number, file in enumerate(files_of(changed)) if number % 10 != 9))
    write_config(out / "old.toml", jars, [main])
    write_config(out / "new.toml", [out / jar.name if jar == changed else jar for jar in jars], [main])


class Relocation:
    """Changes the first letter of each top-level package. Lengths stay, so class files need no parsing."""

    def __init__(self, jars: Sequence[Path]) -> None:
        tops = {name.split("/")[0] for jar in jars for name in names_of(jar) if re.match(r"[a-z]\w+/.*\.class$", name)}
        ours = "|".join(sorted(tops - {"java", "javax", "jdk", "sun"}))
        self.package = re.compile(rf"(?:{ours})[/.](?!(?:sun|w3c|xml|ietf|omg)[/.])".encode())
        # A name in a constant pool follows its length, whose first byte is a control character.
        self.inside_name = re.compile(rb"[^\0-\x1f][a-z0-9/._]")

    def starts(self, data: bytes) -> list[int]:
        found = (match.start() for match in self.package.finditer(data))
        return [at for at in found if at < 2 or not self.inside_name.match(data, at - 2)]

    def copies(self, data: bytes) -> Iterator[bytes]:
        starts, copy = self.starts(data), bytearray(data)
        for letter in COPY_LETTERS.encode():
            for at in starts:
                copy[at] = letter
            yield bytes(copy)


def relocate_jar(out: Path, jar: Path, relocation: Relocation) -> None:
    copies = [zipfile.ZipFile(out / f"{letter}-{jar.name}", "w", zipfile.ZIP_DEFLATED) for letter in COPY_LETTERS]
    for name, content in files_of(jar):
        if name.endswith(".class") and not name.startswith("META-INF/"):
            for copy, new_name, new_content in zip(
                copies, relocation.copies(name.encode()), relocation.copies(content)
            ):
                copy.writestr(new_name.decode(), new_content)
    for copy in copies:
        copy.close()


def ten_times(out: Path, jars: Sequence[Path], main: str) -> None:
    relocation = Relocation(jars)
    with ProcessPoolExecutor() as pool:
        list(pool.map(relocate_jar, repeat(out), jars, repeat(relocation)))
    mains = [main, *(copy.decode() for copy in relocation.copies(main.encode()))]
    write_config(out / "classlint.toml", [*jars, *sorted(out.glob("*.jar"))], mains)
