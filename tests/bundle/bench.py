"""The bundle's speed beside the Meson build's, and what it adds to a game's size."""

from concurrent.futures import ThreadPoolExecutor

from tests.bundle.games import PLAYS, WORK, game_on_bundle, game_on_meson, packed, play, run

ROUNDS, AGENTS, TICKS = 9, 2000, 200
SMALL = ("-fno-asynchronous-unwind-tables", "-ffunction-sections", "-fdata-sections")
BUILDS = {
    "cc -O3": ("cc", "-O3"),
    "cc -O2": ("cc", "-O2"),
    "cc -Os, small": ("cc", "-Os", *SMALL),
    "clang -Oz, small": ("clang", "-Oz", *SMALL),
}
LINK = ("-s", "-Wl,--gc-sections")


def build(title):
    return game_on_bundle(f"bench{list(BUILDS).index(title)}", *BUILDS[title], link=LINK)


def main():
    with ThreadPoolExecutor(2) as pool:
        games = dict(zip(BUILDS, pool.map(build, BUILDS), strict=True))
    (WORK / "empty.c").write_text("int main(void) { return 0; }\n")
    run("cc", *LINK, WORK / "empty.c", "-o", WORK / "empty")
    games["meson"] = game_on_meson()
    least = {}
    for name in PLAYS:
        project = packed(f"defs/{name}")
        for _ in range(ROUNDS):
            plays = {t: play([game], project, name, AGENTS, TICKS) for t, game in games.items()}
            if len({digest for digest, _ in plays.values()}) != 1:
                raise SystemExit(f"the hashes of {name} differ: {plays}")
            for title, (_, seconds) in plays.items():
                least[title, name] = min(seconds, least.get((title, name), seconds))
    print("Time as a share of the Meson build's (aim 1.05), and KB added to a game (aim 600).")
    print(f"{'':18}" + "".join(f"{name:>15}" for name in PLAYS) + f"{'KB':>8}")
    for title in BUILDS:
        shares = "".join(f"{least[title, name] / least['meson', name]:15.2f}" for name in PLAYS)
        added = games[title].stat().st_size - (WORK / "empty").stat().st_size
        print(f"{title:18}{shares}{added / 1000:8.0f}")


if __name__ == "__main__":
    main()
