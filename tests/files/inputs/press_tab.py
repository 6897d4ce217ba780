"""press_tab.py BUILD: types lines into each shell, presses Tab, and sees what the line became."""

import os
import pty
import select
import shutil
import sys
import time
from pathlib import Path

# What is typed before Tab, and the last words afterwards. `^` is typed next, so it stands alone if the shell
# ended the word.
CASES = {
    "che": "check|^",
    "completion z": "zsh|^",
    "run my": "my sweep.yaml|^",
    "run x --unt": "--until|^",
    "run x --device g": "--device|gpu|^",
    "run x --device=c": "--device=cpu|^",
    "run x --out ou": "out put/^",
    "stages runt": "runtime-launch|^",
    "compile k.rs --arch sm_88": "sm_88|^",
    r"run my\ sweep.yaml --until fr": "frontend|^",
    "run 'my sweep.yaml' --set fro": "frontend.^",
    "run 'my sweep.yaml' --set ptx.fma": "ptx.fma_contraction=^",
    "run 'my sweep.yaml' --set ptx.ftz=t": "ptx.ftz=true|^",
    "run 'my sweep.yaml' --set source=my": "source=my sweep.yaml|^",
}


def press_tab(shell: list[str], set_up: str, cases: dict[str, str]) -> None:
    result = Path("result")
    result.write_text("")
    pid, terminal = pty.fork()
    if pid == 0:
        os.execvp(shell[0], shell)
    screen = b""

    def enter(keys: str) -> str:
        nonlocal screen
        before = result.read_text().count("\n")
        os.write(terminal, f"{keys} >> result; echo >> result\n".encode())
        deadline = time.monotonic() + 300
        while result.read_text().count("\n") == before:
            assert time.monotonic() < deadline, screen.decode(errors="replace")
            if select.select([terminal], [], [], 0.02)[0]:
                screen += os.read(terminal, 65536)
        return result.read_text().splitlines()[-1]

    enter(f"{set_up}; true")
    for typed, wanted in cases.items():
        # Ctrl-A and Ctrl-E go to the line's ends.
        words = enter(f"oxide-pipeline {typed}\t^\x01printf '|%s' \x05")
        assert words.endswith(f"|{wanted}"), f"{shell[0]}: {typed} became {words}\n{screen.decode()[-500:]}"
    os.close(terminal)
    os.waitpid(pid, 0)


def main(build: Path) -> None:
    home = Path("home").absolute()
    # Or fish would start to parse every manual page.
    (home / ".local/share/fish/generated_completions").mkdir(parents=True)
    os.environ |= {"HOME": str(home), "TERM": "xterm", "LANG": "C.UTF-8"}
    # A zsh that ./dev has unpacked still looks for its own files under /usr.
    zsh = f"usr='{Path(shutil.which('zsh') or 'zsh').resolve().parents[1]}'"
    zsh += r"; module_path=(${module_path/#\/usr/$usr}); fpath=(${fpath/#\/usr/$usr}); zmodload zsh/zle"
    zsh += "; bindkey -e; autoload compinit; compinit -u"
    press_tab(["bash", "--norc"], "source <(oxide-pipeline completion bash)", CASES)
    press_tab(["zsh", "-f"], f"fpath+=('{build}/share/zsh/site-functions'); {zsh}", CASES)
    press_tab(["zsh", "-f"], f"{zsh} -C; source <(oxide-pipeline completion zsh)", {"che": CASES["che"]})
    press_tab(["fish"], f"set -p fish_complete_path '{build}/share/fish/vendor_completions.d'", CASES)


main(Path(sys.argv[1]))
