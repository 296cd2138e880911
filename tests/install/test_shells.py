"""The installed man page and completions, as man and the shells themselves read them."""
import re
import shlex

from tests.install.outside import OutsideTest, run
from tests.install.sources import installed_release

# Each shell prints what it offers for the line in $LINE, one offer a line.
BASH = r"""
source "$SHARE/bash-completion/completions/deem"
read -ra COMP_WORDS <<<"$LINE."
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
word=${COMP_WORDS[COMP_CWORD]%.}
compopt() { compgen -f -- "$word"; }
$(complete -p deem | cut -d' ' -f3) deem "$word" "${COMP_WORDS[COMP_CWORD - 1]}"
printf '%s\n' "${COMPREPLY[@]}"
"""

# zsh completes only on a terminal, where a wrapper around its compadd reports the matches.
ZSH = r"""
cat >setup.zsh <<'END'
fpath=($SHARE/zsh/site-functions $fpath)
autoload compinit && compinit -u -D
compadd() {
    local -a found
    (( ${@[(I)-[OAD]]} )) || builtin compadd -O found "$@"
    print -rl -- $found >>offers
    builtin compadd "$@"
}
finish() { zle complete-word; print "\nFINI"SHED; exit }
zle -N finish && bindkey '^I' finish
print "REA"DY
END
: >offers
zmodload zsh/zpty
zpty inner zsh -f -i
zpty -w inner 'source setup.zsh'
zpty -r inner seen '*READY*'
zpty -w -n inner "$LINE"$'\t'
zpty -r inner seen '*FINISHED*'
cat offers
"""

FISH = """
set fish_complete_path $SHARE/fish/vendor_completions.d
complete --do-complete $LINE | cut -f1
"""

SHELLS = {"bash": BASH, "zsh": ZSH, "fish": FISH}


class Shells(OutsideTest):
    def setUp(self) -> None:
        super().setUp()
        self.prefix = installed_release()
        self.commands = re.findall(r"^  (\w+)  ", self.deem("--help"), re.MULTILINE)
        self.assertIn("decide", self.commands)

    def deem(self, *words: str) -> str:
        return run(self.prefix / "bin/deem", *words)

    def flags(self, command: str) -> set[str]:
        return set(re.findall(r"^  (--[\w-]+)", self.deem(command, "--help"), re.MULTILINE))

    def assert_offers(self, line: str, expected: set[str]) -> None:
        for shell, script in SHELLS.items():
            with self.subTest(shell=shell, line=line):
                path = f"{self.prefix}/bin:/usr/bin:/bin"
                places = {"SHARE": self.prefix / "share", "HOME": self.root}
                offers = run(shell, "-c", script, cwd=self.game, LINE=line, PATH=path, TERM="dumb", **places)
                self.assertEqual({offer.rstrip("/") for offer in offers.split()} - {"--help", "--version"}, expected)

    def test_commands_are_completed(self) -> None:
        self.assert_offers("deem ", set(self.commands))

    def test_each_command_offers_its_own_flags(self) -> None:
        for command in self.commands:
            self.assert_offers(f"deem {command} --", self.flags(command))

    def test_values_are_completed(self) -> None:
        self.assert_offers("deem plan x --format ", {"text", "json", "dot"})
        self.assert_offers("deem plan x --agent ", set())
        self.assert_offers("deem completions ", set(SHELLS))
        self.assert_offers("deem explain dead-ac", {"dead-action"})

    def test_paths_are_completed(self) -> None:
        self.assert_offers("deem lint de", {"defs"})
        self.assert_offers("deem run x --load sho", {"shooter.c"})

    def test_the_man_page_has_all_the_help_and_no_fault(self) -> None:
        page = shlex.quote(str(self.prefix / "share/man/man1/deem.1"))
        self.assertEqual(run("sh", "-c", f"groff -man -ww -z {page} 2>&1"), "")
        text = " ".join(run("sh", "-c", f"groff -man -Tascii -P-cbou -rLL=500n {page}").split())
        for command in self.commands:
            for line in self.deem(command, "--help").replace("`", "").splitlines():
                self.assertIn(" ".join(re.sub(r"^\w+:", "", line).split()), text)
