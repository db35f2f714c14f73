"""Score pads, through the API."""

from games.scoring import rule_set
from tests.clients import Table


class Pad(Table):
    def __init__(self, *people, **options):
        super().__init__(*people, real_dice=True, **options)

    def send(self, by=None, **move):
        return (by or self.host).do(self.code, "moves", **{"seq": self.game["seq"], **move})

    def write(self, seat, category, points, **more):
        return self.send(type="write", seat=seat, category=category, points=points, **more)

    def erase(self, seat, category, **more):
        return self.send(type="erase", seat=seat, category=category, **more)

    def fill(self, *chances):
        """Each seat's Choice gets these points, and every other open box 0."""
        game = self.game
        for player, chance in zip(game["players"], chances, strict=False):
            for box in rule_set(game["variant"]).boxes.keys() - player["card"].keys():
                move = {
                    "seat": player["seat"],
                    "category": box,
                    "points": chance * (box == "choice"),
                }
                game = self.host.do(self.code, "moves", type="write", seq=game["seq"], **move)
        return game

    def play(self, *chances):
        self.fill(*chances)
        return self.host.do(self.code, "finish")
