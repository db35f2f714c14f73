"""The admin site. It only reads play; every change goes the way of a player's."""

from django.conf import settings
from django.contrib import admin

from games import features

features.modules("admin")  # They register themselves.

admin.site.site_header = admin.site.site_title = f"{settings.SITE_NAME} admin"
