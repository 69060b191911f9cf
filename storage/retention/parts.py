"""Writing a long log or export as files that each fit a size limit, and never whole in memory."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from storage.retention.exports import ExportRow

_IN_MEMORY_BYTES = 256 * 1024
# More than the compressor holds back, with room for the end of the archive.
_UNFLUSHED_BYTES = 256 * 1024
_ENDING_BYTES = 1024


class Part(NamedTuple):
    name: str
    content: IO[bytes]
    size: int


def small_part(name: str, data: bytes) -> Part:
    return Part(name, BytesIO(data), len(data))


class Spool(NamedTuple):
    """Large parts wait in the data folder, as files with no name that vanish when closed."""

    folder: Path
    most_bytes: int

    def text(self, name: str, heading: bytes, lines: Iterable[bytes]) -> list[Part]:
        files = [self._file(heading)]
        for line in lines:
            if files[-1].tell() + len(line) > self.most_bytes:
                files.append(self._file(heading))
            files[-1].write(line)
        return _numbered(name, "md", files)

    def zipped_json(self, name: str, rows: Iterable[ExportRow]) -> list[Part]:
        """Each part is a whole archive with a whole document, which has some of the rows."""
        files, waiting = list[IO[bytes]](), iter(rows)
        row = next(waiting, None)
        while row or not files:
            files.append(file := self._file())
            with (
                ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive,
                archive.open(f"{name}.json", "w", force_zip64=True) as member,
            ):
                document = _Document(member)
                while row and not (document.size and self._is_full(file, document.size, row)):
                    document.add(*row)
                    row = next(waiting, None)
                document.finish()
        return _numbered(name, "zip", files)

    def _is_full(self, file: IO[bytes], written: int, row: ExportRow) -> bool:
        ahead = min(written, _UNFLUSHED_BYTES) + len(row[1]) + _ENDING_BYTES
        return file.tell() + ahead > self.most_bytes

    def _file(self, start: bytes = b"") -> IO[bytes]:
        file = SpooledTemporaryFile(_IN_MEMORY_BYTES, dir=str(self.folder))  # noqa: SIM115
        file.write(start)
        return file


def whole_json(rows: Iterable[ExportRow]) -> bytes:
    document = _Document(buffer := BytesIO())
    for row in rows:
        document.add(*row)
    document.finish()
    return buffer.getvalue()


class _Document:
    """A JSON object with a list for each section, and a row to a line."""

    def __init__(self, target: IO[bytes]) -> None:
        self._write, self._section, self.size = target.write, "", 0
        self._write(b'{"format": 2')

    def add(self, section: str, row: bytes) -> None:
        lead = b",\n  "
        if section != self._section:
            lead = b'%b,\n"%b": [\n  ' % (b"\n]" if self._section else b"", section.encode())
            self._section = section
        self.size += self._write(lead + row)

    def finish(self) -> None:
        self._write(b"\n]}\n" if self._section else b"}\n")


def _numbered(name: str, extension: str, files: Sequence[IO[bytes]]) -> list[Part]:
    parts = []
    for number, file in enumerate(files, 1):
        which = f"-part-{number}-of-{len(files)}" if len(files) > 1 else ""
        part = Part(f"{name}{which}.{extension}", file, file.tell())
        file.seek(0)
        if part.size <= _IN_MEMORY_BYTES:
            with file:
                part = small_part(part.name, file.read())
        parts.append(part)
    return parts
