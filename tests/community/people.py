"""Accounts, their browsers and their games, on Django's test client."""

import html
import re

from django.test import Client
from django.utils import timezone

from games.models import Game, Rating, User
from games.services.upkeep import automatic
from tests.clients import Person, Table, next_move


def account(name):
    person = Person(name=name)
    User.objects.filter(pk=person.id).update(is_guest=False, username=f"user{person.id}")
    return person


def user_of(person):
    return User.objects.get(pk=person.id)


def browser(person=None):
    client = Client()
    if person:
        client.force_login(user_of(person))
    return client


def markup(person, path):
    response = browser(person).get(path)
    assert response.status_code == 200
    return response.text


def words(person, path):
    """What a page says, without its markup."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup(person, path))).split())


def rated_table(*people, **options):
    return Table(*people, rated=True, turn_seconds=60, **options)


def rating(person, variant="yacht"):
    return Rating.objects.get(user=person.id, variant=variant)


def play_daily(person):
    game = person.post("/daily")
    while game["turn"]:
        game = person.do(game["code"], "moves", **next_move(game))
    return game


def run_what_is_due():
    while Game.objects.filter(due_at__lte=timezone.now()).exists():
        automatic.run_due()
