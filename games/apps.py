from django.apps import AppConfig

from games import features


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = "Yacht"

    def ready(self) -> None:
        features.modules("receivers")
