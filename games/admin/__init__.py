"""The admin site. It only reads play; every change goes through the services."""

from django.contrib import admin

from games.admin import chat, games, people, ratings  # noqa: F401  They register themselves.

admin.site.site_header = admin.site.site_title = "Yacht admin"
