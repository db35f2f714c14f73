"""Pages as someone sees them, on Django's test client."""

import html
import json
import re

from django.test import Client

from games.models import User


def user_of(person):
    return User.objects.get(pk=person.id)


def browser(person=None):
    client = Client()
    if person:
        client.force_login(user_of(person))
    return client


def visit(path, person=None):
    return browser(person).get(path)


def text_of(response):
    """What a page says, without its markup."""
    return _plain(response.text)


def markup(person, path):
    response = visit(path, person)
    assert response.status_code == 200
    return response.text


def words(person, path):
    return _plain(markup(person, path))


def _plain(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def page_data(response, name):
    return json.loads(re.search(f'<script id="{name}"[^>]*>(.*?)</script>', response.text)[1])
