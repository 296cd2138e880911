"""The bundle under MinGW and Wine. Unoptimised, it spills every vector to the stack."""

import unittest

from tests.bundle.games import game_on_bundle, packed
from tests.bundle.test_bundle import assert_plays_as_meson


class OnWindows(unittest.TestCase):
    def test_it_plays_with_the_same_hashes(self):
        game = game_on_bundle("plain.exe", "x86_64-w64-mingw32-gcc", "-Wall", "-Wextra", "-Werror")
        assert_plays_as_meson(self, ["wine", game], packed)
