"""The codes that people type. A room and a regatta never have the same one."""

from games import text
from games.models import Game, Regatta


def unused(count: int) -> list[str]:
    codes: set[str] = set()
    while len(codes) < count:
        drawn = {text.new_code() for _ in range(count - len(codes))}
        games = Game.objects.filter(code__in=drawn).values_list("code")
        regattas = Regatta.objects.filter(code__in=drawn).values_list("code")
        codes |= drawn - {code for (code,) in games.union(regattas)}
    return list(codes)
