import json
import re

from django.test import Client
from django.utils.html import strip_tags


def visit(path, person=None):
    client = Client()
    if person:
        link = person.post("/device-links")["url"].partition("#")[2]
        client.post("/api/v1/session", {"link": link}, content_type="application/json")
    return client.get(path)


def text_of(response):
    return " ".join(strip_tags(response.text).split())


def page_data(response, name):
    return json.loads(re.search(f'<script id="{name}"[^>]*>(.*?)</script>', response.text)[1])
