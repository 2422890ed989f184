"""Run the Linux archive as a school's computer would: a bare system, no rights and no network."""

import shutil
import sys
import tempfile
from pathlib import Path

from build_scripts.checks.roots import debian_root, inside
from build_scripts.checks.running import open_own_file, output_of, parser_for, screen, self_test
from build_scripts.environment import ROOT, run, say

DESKTOP_LIBRARIES = ["libegl1", "libfontconfig1", "libgl1"]
FOLDER = "/opt/Éléments de cours"
NOBODY = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]

# The check proves nothing unless the system is as bare as it claims.
CONDITIONS = f"""
require() {{ eval "$2" || {{ echo "Not so: $1"; exit 1; }}; echo "$1"; }}
require "no Python" '[ -z "$(find /usr -name "python[0-9]*" ! -type d -o -name "libpython*")" ]'
require "an ordinary user" '[ "$(id -u)" != 0 ]'
require "an unwritable home" '! touch "$HOME/file" 2>/dev/null'
require "a read-only folder" '! touch "{FOLDER}/gnb-desktop/file" 2>/dev/null'
require "no network" '[ "$(grep -c : /proc/net/dev)" = 1 ]'
"""


def check(archive: Path, root: Path, out: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, screen() as display:
        unpacked, results = Path(scratch, "unpacked"), Path(scratch, "results")
        for folder, mode in ((unpacked, 0o755), (results, 0o777)):
            folder.mkdir()
            folder.chmod(mode)
        run("tar", "--extract", "--file", archive, "--directory", unpacked)
        mounts = ["--ro-bind", unpacked, FOLDER, "--dir", scratch, "--bind", results, results]
        user = [*inside(root, display | {"HOME": "/home"}, *mounts, "--remount-ro", "/"), *NOBODY]
        say("This system has " + ", ".join(output_of([*user, "sh", "-c", CONDITIONS], display).splitlines()))
        app = [*user, f"{FOLDER}/gnb-desktop/gnb-desktop"]
        try:
            self_test(app, results / "self-test.json", display)
            open_own_file(app, app, results, display)
        finally:
            for result in results.iterdir():
                shutil.copyfile(result, out / result.name)
    say(f"Passed. The report and the picture are in {out}")


def main() -> None:
    parser = parser_for("debian", __doc__)
    parser.add_argument("archive", nargs="?", type=Path, help="default: the newest in dist")
    parser.add_argument("--suite", default="trixie", help="the Debian release (default: trixie)")
    options = parser.parse_args()
    built = sorted(ROOT.glob("dist/*.tar.xz"), key=lambda path: path.stat().st_mtime)
    if not (options.archive or built):
        sys.exit("There is no archive in dist. Run `dev.py bundle` first.")
    check(options.archive or built[-1], debian_root(options.suite, DESKTOP_LIBRARIES), options.out)


if __name__ == "__main__":
    main()
