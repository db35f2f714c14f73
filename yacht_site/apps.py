from django.apps import AppConfig
from django.core.checks import register

from yacht_site.configuration import checks


class SiteConfig(AppConfig):
    name = "yacht_site"

    def ready(self) -> None:
        register(checks.misspelt_variables)
        register(checks.risky_settings)
