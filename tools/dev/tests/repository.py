"""An apt repository of tiny packages, and an apt and dpkg that know of nothing else."""

import hashlib
import os
import subprocess
from pathlib import Path


class Repository:
    def __init__(self, folder):
        self.folder = folder
        for name in ("pool", "dpkg", "empty"):
            (folder / name).mkdir(parents=True)
        for name in ("pool/Packages", "dpkg/status"):
            (folder / name).touch()
        # `copy`, unlike `file`, downloads as a server's method does.
        (folder / "sources.list").write_text(f"deb [trusted=yes] copy:{folder}/pool ./\n")
        settings = {
            "Dir::Etc::sourcelist": folder / "sources.list",
            "Dir::Etc::sourceparts": folder / "empty",
            "Dir::Etc::parts": folder / "empty",
            "Dir::Etc::main": folder / "none",
            "Dir::State::lists": folder / "empty",
            "Acquire::Languages": "none",
            "Acquire::CompressionTypes::Order::": "uncompressed",
            "Dir::State::status": folder / "dpkg/status",
            "APT::Update::Post-Invoke::": f"touch {folder}/hook-ran",
        }
        (folder / "apt.conf").write_text("".join(f'{name} "{value}";\n' for name, value in settings.items()))
        self.environment = {"APT_CONFIG": str(folder / "apt.conf"), "DPKG_ADMINDIR": str(folder / "dpkg")}
        self.installed("patchelf")

    def installed(self, name, version="1"):
        with (self.folder / "dpkg/status").open("a") as status:
            status.write(f"{self._control(name, version)}Status: install ok installed\n\n")

    def offer(self, name, files=None, depends="", version="1"):
        """A file is a script or other text, bytes for a program, or a Path for a link."""
        tree, control = self.folder / "trees" / name, self._control(name, version)
        control += f"Depends: {depends}\n" if depends else ""
        for place, content in {"DEBIAN/control": control, **(files or {})}.items():
            path = tree / place
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, Path):
                path.symlink_to(content)
            else:
                path.write_bytes(os.fsencode(content))
                path.chmod(0o755)
        (tree / "DEBIAN").chmod(0o755)
        archive = self.archive(name)
        subprocess.run(["dpkg-deb", "-Znone", "--build", tree, archive], check=True, capture_output=True)
        data = archive.read_bytes()
        with (self.folder / "pool/Packages").open("a") as index:
            index.write(f"{control}Filename: ./{archive.name}\nSize: {len(data)}\n")
            index.write(f"SHA256: {hashlib.sha256(data).hexdigest()}\n\n")

    def archive(self, name):
        return self.folder / "pool" / f"{name}.deb"

    @staticmethod
    def _control(name, version):
        return (
            f"Package: {name}\nVersion: {version}\nArchitecture: amd64\nMaintainer: none\nDescription: none\n"
        )
